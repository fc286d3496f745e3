import type { Command } from '../commands.ts';
import type { Finding } from '../ledger/findings.ts';
import type { TimelineEntry } from '../state.ts';
import type { Bilingual } from '../words.ts';
import type { ChallengeView } from './challenge.ts';
import type { GoalResult, Grade, Objection } from './grade.ts';
import type { LabCluster, LabListing, LabScreen } from './lab.ts';
import type { RichText } from './rich-text.ts';
import type { Openness, Setup, SetupDifference } from './setup.ts';

/** One lab is open at a time, as this scope. */
export const LAB_SCOPE = 'lab';

/** Its text and its right answer come from the lab as it is written, whichever run is in view. */
export interface QuestionView {
  id: string;
  ask: RichText;
  /** Empty where the learner types a number. */
  options: RichText[];
  /** The index of an option, or the number. It can be changed until there is a result. */
  given: number | null;
  /** For a prediction, once the learner has watched that far; for a question, once it is answered. */
  result: { answer: number; explain: RichText | null } | null;
}

export interface StepView {
  title: Bilingual | null;
  show: LabScreen | null;
  focus: string | null;
  /** When it begins. For a step that lies ahead of a learner's command, a guess; null if no run reaches it. */
  atMs: number | null;
  /** `next`: the run stands just before it. */
  status: 'ahead' | 'next' | 'running' | 'done' | 'halted';
  /** Null while it lies ahead. */
  say: RichText | null;
  /** Once it is done. A run that departs from the lab gets it only if the step's checks still hold. */
  explain: RichText | null;
  /** Null while it lies ahead. */
  prediction: QuestionView | null;
  /** The id of its prediction, while that has been neither made nor settled. */
  openPredictionId: string | null;
}

/** A run that can be watched again, or compared. A fix makes one, and so does a command at an earlier moment. */
export interface RunEntry {
  id: number;
  seed: number;
  /** Against the lab as it is written. */
  changes: SetupDifference[];
  /** What the learner did in it. */
  commands: { atMs: number; command: Command }[];
}

export interface FixView extends Openness {
  /** `isOpen` says which of its parts a form may change. */
  original: Setup;
  /** That of the run in view, which is what `gradeFix` grades. */
  setup: Setup;
  /** The same with what the learner has since changed on the ordinary screens, if a fix may. Null if nothing. */
  edited: Setup | null;
  /** The labels of `setup.choices`. */
  choices: Record<string, { say: Bilingual; options: Record<string, Bilingual> }>;
}

/** The open lab. Its times are those of the scope's clock. */
export interface LabView {
  /** Null in free play, which has no steps and no text. */
  listing: LabListing | null;
  /** Changes whenever a replay or the other cluster replaces the world in view. What a screen remembers of it is then stale. */
  epoch: number;
  /** The one in view. Null in a lab that has no standby. */
  cluster: LabCluster | null;
  /** The span to scrub in. The end moves out as a run goes past it. */
  startMs: number;
  endMs: number;
  /** The last step is done, or one halted. */
  hasEnded: boolean;
  /** Why the steps did not all take place, or why no more time can pass. */
  halt: Objection | null;
  /** It is replaying, or trying a fix. */
  isBusy: boolean;
  runId: number;
  runs: RunEntry[];

  intro: RichText | null;
  prediction: QuestionView | null;
  steps: StepView[];
  /** These two come once the learner has watched to the end. */
  explain: RichText | null;
  questions: QuestionView[];

  fix: FixView;
  /** As the run in view met them, once it has ended. A tour has none. */
  goals: GoalResult[];
  /** The last one given to the set-up in view. */
  grade: Grade | null;
  /** Those that were asked for. */
  hints: RichText[];
  hintCount: number;
  /** Null until it is asked for. */
  solution: { say: RichText; setup: Setup; changes: SetupDifference[] } | null;
  /** Only in a challenge, which has no span to scrub in, no runs and no questions. */
  challenge?: ChallengeView;
}

export interface RunOutcome extends RunEntry {
  startMs: number;
  /** The same moment as the timeline counts it. */
  startWallMs: number;
  endMs: number;
  halt: Objection | null;
  goals: GoalResult[];
  findings: Finding[];
  /** From the first step on. */
  timeline: TimelineEntry[];
}

/** Two runs, each taken to its end. */
export interface Comparison {
  /** `before` is the left run's. */
  differences: SetupDifference[];
  /** The ledger's counts, then the lab's own measures. */
  measures: { say: Bilingual; left: Bilingual; right: Bilingual }[];
  left: RunOutcome;
  right: RunOutcome;
}
