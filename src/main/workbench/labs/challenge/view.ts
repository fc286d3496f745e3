import { hasVerdict } from '../../../../shared/labs/challenge.ts';
import type { LabListing } from '../../../../shared/labs/lab.ts';
import type { LabView, StepView } from '../../../../shared/labs/view.ts';
import type { Attempt } from '../../../labs/challenge/attempt.ts';
import { programsOf } from '../../../labs/challenge/programs.ts';
import type { Lab } from '../../../labs/file/lab.ts';
import { richText } from '../../../labs/text/markdown.ts';
import { rich } from '../guide.ts';
import type { Help } from '../notes.ts';
import type { Arena } from './arena.ts';

/** Real time cannot be scrubbed or replayed, and a challenge asks no questions. */
const UNUSED = { startMs: 0, endMs: 0, isBusy: false, runId: 0, prediction: null, grade: null };

export function viewOf(
  { lab, listing }: { lab: Lab; listing: LabListing },
  { attempt, bootstrapServers }: Arena,
  help: Help,
  epoch: number,
): LabView {
  const { phase, counters, script, solution } = attempt;
  const { setup } = lab;
  return {
    ...UNUSED,
    listing,
    epoch,
    cluster: null,
    hasEnded: hasVerdict(phase),
    halt: attempt.halt ?? null,
    runs: [],
    intro: rich(script.texts.get('intro')),
    steps: stepsOf(lab, attempt),
    explain: rich(script.texts.get('explain')),
    questions: [],
    fix: { open: [], locked: [], choices: {}, original: setup, setup, edited: null },
    goals: attempt.goals,
    hints: attempt.hints.slice(0, help.hintsSeen).map(richText),
    hintCount: lab.hints.length,
    solution: help.hasSeenSolution && solution ? { say: richText(solution), setup, changes: [] } : null,
    challenge: {
      phase,
      bootstrapServers,
      counters,
      programs: programsOf(lab, bootstrapServers, help.hasSeenSolution),
    },
  };
}

function stepsOf(lab: Lab, { script, halt, phase }: Attempt): StepView[] {
  const unfinished = halt ? 'halted' : phase === 'waiting' ? 'next' : 'running';
  return lab.steps.map(({ title = null, show = null, focus = null }, index) => {
    const record = script.steps[index];
    return {
      title,
      show,
      focus,
      atMs: null,
      status: !record ? 'ahead' : record.endMs === null ? unfinished : 'done',
      say: rich(record?.say),
      explain: record?.isBorneOut ? rich(record.explain) : null,
      prediction: null,
      openPredictionId: null,
    };
  });
}
