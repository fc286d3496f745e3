import type { GoalResult } from '../../../shared/labs/grade.ts';
import type { LabCluster } from '../../../shared/labs/lab.ts';
import type { Setup } from '../../../shared/labs/setup.ts';
import { poll, sleep, type Task } from '../../runtime/task.ts';
import type { Lab } from '../file/lab.ts';
import type { Path } from '../file/lenient.ts';
import type { Question, Step } from '../file/schema.ts';
import { Reader } from '../measures/reader.ts';
import { siteOf, type Site } from '../measures/site.ts';
import type { Problem } from '../problem.ts';
import { refusalOf, setupCommands } from '../setup/commands.ts';
import { fill, type FilledText } from '../text/template.ts';
import { Performer } from './performer.ts';
import { ask, settle, type AskedQuestion } from './questions.ts';

const JOIN_PATIENCE_MS = 30_000;
const REST_MS = 500;

export interface StepRecord {
  startMs: number;
  /** Null while it lasts, and for good if the run halted in it. */
  endMs: number | null;
  say: FilledText | null;
  explain: FilledText | null;
  /** Its checks held, and its texts could be filled in. */
  isBorneOut: boolean;
}

/** Plays a lab on a site, and keeps what it finds. It knows nothing of how the site's time passes. */
export class Script {
  readonly reader: Reader;
  /** Those that have been reached. */
  readonly steps: StepRecord[] = [];
  /** By their place in the file, such as `steps.2.predict`. */
  readonly questions = new Map<string, AskedQuestion>();
  /** `intro`, `explain` and `hints.N`. */
  readonly texts = new Map<string, FilledText>();
  readonly goals: GoalResult[] = [];
  /** Claims that the run did not bear out. They are faults of the lab only if it ran as it was written. */
  readonly problems: Problem[] = [];
  readonly #lab: Lab;
  readonly #site: Site;
  readonly #performer: Performer;

  constructor(lab: Lab, site: Site) {
    this.#lab = lab;
    this.#site = site;
    this.reader = new Reader(site, lab.measures);
    this.#performer = new Performer(site, this.reader);
  }

  /** Builds the topics and actors, and lets the groups form. */
  *prepare(setup: Setup): Task {
    for (const [name, option] of Object.entries(setup.choices)) this.reader.memory.set(name, option);
    if (this.#lab.standby) yield* this.#build(this.#lab.standby, 'standby');
    yield* this.#build(setup, 'primary');
  }

  *#build(setup: Setup, on: LabCluster): Task {
    const { clock, world } = siteOf(this.#site, on);
    for (const [path, command] of setupCommands(setup)) {
      try {
        yield* this.#performer.run(command, on);
      } catch (error) {
        throw refusalOf(this.#lab, setup, path, error, on === 'primary' ? [] : [on]);
      }
    }
    const areGroupsFormed = (): boolean => {
      const { consumers, groups } = world.state();
      return (
        consumers.every(({ state }) => state !== 'joining') && groups.every(({ state }) => state === 'Stable')
      );
    };
    yield* poll(clock, areGroupsFormed, 100, JOIN_PATIENCE_MS);
    yield* sleep(clock, REST_MS);
  }

  /** `gate` may hold it before each step, whose text is then ready. An action that fails throws a LabError. */
  *play(gate: (step: number) => Task): Task {
    const lab = this.#lab;
    yield* this.#tell('intro', lab.intro);
    yield* this.#ask(lab.predict, 'predict');
    for (const [index, step] of lab.steps.entries()) yield* this.#playStep(step, index, gate);
    yield* this.#settle(lab.predict, 'predict');
    yield* this.#tell('explain', lab.explain);
    for (const [index, hint] of lab.hints.entries()) yield* this.#tell(`hints.${index}`, hint);
    for (const [index, question] of lab.questions.entries()) {
      yield* this.#ask(question, 'questions', index);
      yield* this.#settle(question, 'questions', index);
    }
    for (const { say, check } of lab.goals) {
      const objection = yield* this.reader.objection(check);
      this.goals.push({ say, isGuard: false, isMet: objection === null, objection });
    }
  }

  *#playStep(step: Step, index: number, gate: (step: number) => Task): Task {
    const { clock } = this.#site;
    const { problems, reader } = this;
    const say = step.say ? yield* fill(step.say, reader, problems) : null;
    const record: StepRecord = { startMs: clock.nowMs(), endMs: null, say, explain: null, isBorneOut: false };
    this.steps.push(record);
    yield* this.#ask(step.predict, 'steps', index, 'predict');
    yield* gate(index);
    for (const action of step.do) yield* this.#performer.perform(action, step.on);
    const problemCount = problems.length;
    for (const check of step.check) {
      const objection = yield* reader.objection(check);
      if (objection)
        problems.push({ line: check.line, message: `"${check.source}" does not hold: ${objection.message}` });
    }
    record.explain = step.explain ? yield* fill(step.explain, reader, problems) : null;
    record.isBorneOut = problems.length === problemCount;
    record.endMs = clock.nowMs();
    yield* this.#settle(step.predict, 'steps', index, 'predict');
  }

  *#tell(name: string, text: Lab['intro']): Task {
    if (text) this.texts.set(name, yield* fill(text, this.reader, this.problems));
  }

  *#ask(question: Question | undefined, ...path: Path): Task {
    if (question) this.questions.set(path.join('.'), yield* ask(question, this.reader, this.problems));
  }

  *#settle(question: Question | undefined, ...path: Path): Task {
    const asked = this.questions.get(path.join('.'));
    if (question && asked)
      Object.assign(asked, yield* settle(question, this.#lab.lineOf(path), this.reader, this.problems));
  }
}
