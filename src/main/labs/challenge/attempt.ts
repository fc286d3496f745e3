import { hasVerdict, type ChallengePhase, type ChallengeView } from '../../../shared/labs/challenge.ts';
import type { GoalResult } from '../../../shared/labs/grade.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Process } from '../../runtime/process.ts';
import { poll, sleep, start, type Task } from '../../runtime/task.ts';
import type { Lab } from '../file/lab.ts';
import { areMet, unjudged } from '../grading.ts';
import type { Site } from '../measures/site.ts';
import { UNKNOWN } from '../measures/wording.ts';
import { LabError, problemOf, type Problem } from '../problem.ts';
import { Script } from '../script/script.ts';
import { fill, type FilledText } from '../text/template.ts';
import type { LearnerProgram } from './learner-program.ts';

const MAX_PREPARING_SECONDS = 60;
const MAX_RUNNING_MINUTES = 10;
const COUNTING_MS = 250;

interface AttemptOptions {
  /** How long it waits for the learner's program to connect. */
  readonly patienceMs: number;
  /** The first step has set the scene, so programs may be let in. */
  onReady(): void;
  onChange(): void;
}

/** One go at a challenge: its first step, the wait for the learner's program, the other steps, and a verdict. */
export class Attempt {
  readonly script: Script;
  readonly hints: FilledText[] = [];
  solution: FilledText | null = null;
  counters: ChallengeView['counters'] = [];
  phase: ChallengePhase = 'preparing';
  /** Why the steps did not all take place. */
  halt: Problem | undefined;
  readonly #lab: Lab;
  readonly #program: LearnerProgram;
  readonly #options: AttemptOptions;
  /** The steps wait on this, and so end with it. */
  readonly #process: Process;

  constructor(lab: Lab, site: Site & Required<Pick<Site, 'program'>>, options: AttemptOptions) {
    this.#lab = lab;
    this.#program = site.program;
    this.#options = options;
    this.#process = new Process(site.clock, 'challenge');
    this.script = new Script(lab, { ...site, clock: this.#process });
  }

  get goals(): GoalResult[] {
    return hasVerdict(this.phase) && !this.halt ? this.script.goals : unjudged(this.#lab);
  }

  begin(): void {
    const tooLong = new UserError(`A challenge's first step takes ${MAX_PREPARING_SECONDS} seconds at most.`);
    this.#limit('preparing', MAX_PREPARING_SECONDS * 1000, tooLong);
    start(this.#play(), () => this.#end(), this.abandon);
  }

  readonly abandon = (error: unknown): void => {
    if (hasVerdict(this.phase)) return;
    const step = this.script.steps.length - 1;
    this.halt = problemOf(error, this.#lab.lineOf(step < 0 ? [] : ['steps', step]));
    this.#end();
  };

  *#play(): Task {
    yield* this.script.prepare(this.#lab.setup);
    yield* this.script.play((step) => this.#gate(step));
    yield* this.#count();
  }

  *#gate(step: number): Task {
    if (step !== 1) return;
    const { reader, problems } = this.script;
    const { hints, solution } = this.#lab;
    for (const hint of hints) this.hints.push(yield* fill(hint, reader, problems));
    if (solution) this.solution = yield* fill(solution.say, reader, problems);
    // Nothing so far has depended on the learner, so this is a mistake of the file's.
    if (problems[0]) throw new LabError(problems[0]);
    yield* this.#count();
    this.#enter('waiting');
    this.#options.onReady();
    yield* poll(this.#process, () => this.#program.hasCome, 20, this.#options.patienceMs);
    if (!this.#program.hasCome) throw new UserError('No program connected in time.');
    this.#enter('running');
    const tooLong = new UserError(`A challenge runs for ${MAX_RUNNING_MINUTES} minutes at most.`);
    this.#limit('running', MAX_RUNNING_MINUTES * 60_000, tooLong);
    start(this.#keepCounting(), undefined, this.abandon);
  }

  *#keepCounting(): Task {
    for (;;) {
      yield* sleep(this.#process, COUNTING_MS);
      yield* this.#count();
      this.#options.onChange();
    }
  }

  /** A measure that has no value just now, as while a leader is missing, keeps its last. */
  *#count(): Task {
    const counters: ChallengeView['counters'] = [];
    const { reader } = this.script;
    for (const [name, say] of reader.labels) {
      const value = (yield* reader.reading(name)) ?? this.counters[counters.length]?.value ?? UNKNOWN;
      counters.push({ say, value });
    }
    this.counters = counters;
  }

  #limit(phase: ChallengePhase, limitMs: number, reason: UserError): void {
    this.#process.after(limitMs, () => this.phase === phase && this.abandon(reason));
  }

  #end(): void {
    this.#process.kill();
    this.#enter(!this.halt && areMet(this.script.goals) ? 'passed' : 'failed');
  }

  #enter(phase: ChallengePhase): void {
    if (hasVerdict(this.phase)) return;
    this.phase = phase;
    this.#options.onChange();
  }
}
