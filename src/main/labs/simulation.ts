import type { Command, CommandResult } from '../../shared/commands.ts';
import type { LabCluster } from '../../shared/labs/lab.ts';
import type { Setup } from '../../shared/labs/setup.ts';
import { UserError } from '../../shared/user-error.ts';
import { Random } from '../runtime/random.ts';
import { start, wait, type Task } from '../runtime/task.ts';
import { VirtualClock } from '../runtime/virtual-clock.ts';
import type { World } from '../world/world.ts';
import { EventLog } from './event-log.ts';
import type { Lab } from './file/lab.ts';
import { checkSpending, MAX_RUN_MS, MeteredFiles } from './limits.ts';
import { siteOf, type Site } from './measures/site.ts';
import { closeSite, openSite } from './open-site.ts';
import { LabError, problemOf, type Problem } from './problem.ts';
import { Script } from './script/script.ts';

/** Long work that stops after each event, so that its driver can give others their turn, or throw to end it. */
export type Work<T = void> = Generator<void, T, void>;

/**
 * A place in a run: a time, and how many ticks had been taken at that very time. A count from the start would
 * not do, since a snapshot saves early and so spares the world a timer that a replay has.
 */
export interface Place {
  atMs: number;
  tick: number;
}

/** What a learner did, at its exact place. */
export interface Intervention extends Place {
  /** A command given before a step holds that step back, until a null lets it begin. */
  command: Command | null;
}

/** All that decides a run. */
export interface Plan {
  readonly setup: Setup;
  readonly seed: number;
  readonly interventions: readonly Intervention[];
}

export interface Deed {
  readonly command: Command;
  readonly on: LabCluster;
  readonly startMs: number;
  /** `placement` is where a new topic's replicas went. */
  ending?: { atMs: number; result: CommandResult; error?: unknown; placement?: number[][] };
}

const CLOSING_MS = 60_000;
const CLOSING_TICKS = 50_000;

/**
 * One run of a lab on virtual time. It moves by ticks: an event of the clock, the start of a step, or an
 * intervention. The same plan gives the same ticks, however they are paced, so going back is a replay.
 */
export class Simulation {
  readonly clock = new VirtualClock();
  readonly files = new MeteredFiles(this.clock);
  readonly events = new EventLog(this.clock);
  /** The learner's commands so far. */
  readonly deeds: Deed[] = [];
  readonly lab: Lab;
  plan: Plan;
  /** When the set-up stood, and the first step was due. */
  startMs: number | undefined;
  /** When the steps were over, or had halted. Time can go on afterwards. */
  endMs: number | undefined;
  /** Why the steps did not all take place. */
  halt: Problem | undefined;
  /** It has met a limit, and no more time passes. */
  isSpent = false;
  #parts: { site: Site; script: Script } | undefined;
  #gate: { step: number; isHeld: boolean; open: () => void } | undefined;
  #nextIntervention = 0;
  #ticks = 0;
  #lastTick: Place = { atMs: 0, tick: 0 };

  constructor(lab: Lab, plan: Plan) {
    this.lab = lab;
    this.plan = plan;
    start(this.#live(), undefined, (error) => this.#stop(problemOf(error, 1)));
  }

  get world(): World {
    return this.#opened().site.world;
  }

  /** The cluster of the last step to begin, which that step's explanation is about. The learner sees it, and acts on it. */
  get on(): LabCluster {
    const step = this.lab.steps[Math.max(0, (this.nextStep ?? this.script.steps.length) - 1)];
    return this.lab.standby && step ? step.on : 'primary';
  }

  get worldInView(): World {
    return siteOf(this.#opened().site, this.on).world;
  }

  get script(): Script {
    return this.#opened().script;
  }

  get place(): Place {
    const atMs = this.clock.nowMs();
    return atMs === this.#lastTick.atMs ? this.#lastTick : { atMs, tick: 0 };
  }

  /** The step that is about to begin, if the run stands just before one. */
  get nextStep(): number | undefined {
    return this.#gate?.step;
  }

  /** A step is held back, and nothing in the plan will let it begin. */
  get isHeld(): boolean {
    return this.#gate?.isHeld === true && !this.isReplaying;
  }

  /** The plan so far, with a step that is held back let go at this moment, so that a replay can reach the end. */
  get planToEnd(): Plan {
    const release = { ...this.place, command: null };
    return this.isHeld ? { ...this.plan, interventions: [...this.plan.interventions, release] } : this.plan;
  }

  /** The plan has interventions that are yet to come. */
  get isReplaying(): boolean {
    return this.#nextIntervention < this.plan.interventions.length;
  }

  /** Takes the next tick if it is due by then, and says so. Otherwise time passes until then. */
  tick(limitMs = MAX_RUN_MS): boolean {
    if (this.isSpent) return false;
    try {
      if (!this.#move(Math.min(limitMs, MAX_RUN_MS))) {
        if (limitMs >= MAX_RUN_MS) throw new UserError('A lab runs for an hour of its own time at most.');
        return false;
      }
      this.#lastTick = { atMs: this.clock.nowMs(), tick: this.place.tick + 1 };
      checkSpending(++this.#ticks, this.files.writtenBytes);
      return true;
    } catch (error) {
      this.abandon(error);
      return false;
    }
  }

  abandon(error: unknown): void {
    const step = (this.#parts?.script.steps.length ?? 0) - 1;
    this.isSpent = true;
    this.#stop(problemOf(error, this.lab.lineOf(step < 0 ? [] : ['steps', step])));
  }

  /** Does it here and now. What the plan had in store from here on is dropped. */
  intervene(command: Command | null): void {
    if (this.isSpent) throw new UserError(`This run is over. ${this.halt?.message}`);
    const past = this.plan.interventions.slice(0, this.#nextIntervention);
    const intervention = { ...this.place, command };
    this.plan = { ...this.plan, interventions: [...past, intervention] };
    this.tick(intervention.atMs);
  }

  /** Ticks until the condition holds, the time is reached or the run is spent. */
  *runUntil(isThere: () => boolean, limitMs?: number): Work {
    while (!isThere() && this.tick(limitMs)) yield;
  }

  /** Throws if the set-up was refused. */
  *runToStart(): Work {
    yield* this.runUntil(() => (this.startMs ?? this.endMs) !== undefined);
    if (this.startMs === undefined && this.halt) throw new LabError(this.halt);
  }

  *runToEnd(): Work {
    yield* this.runToStart();
    yield* this.runUntil(() => this.endMs !== undefined);
  }

  /** Frees what the collector would not: databases, and the sandbox's memory. */
  *close(): Work {
    let isClosed = this.#parts === undefined;
    this.isSpent = true;
    const onClosed = (): boolean => (isClosed = true);
    if (!isClosed) start(closeSite(this.#opened().site), onClosed, onClosed);
    const limitMs = this.clock.nowMs() + CLOSING_MS;
    for (let count = 0; !isClosed && count < CLOSING_TICKS && this.clock.step(limitMs); count++) yield;
  }

  #move(limitMs: number): boolean {
    const next = this.plan.interventions[this.#nextIntervention];
    if (!next || isBefore(this.place, next)) {
      if (this.#gate?.isHeld === false) {
        this.#gate.open();
        return true;
      }
      if (this.clock.step(Math.min(limitMs, next?.atMs ?? limitMs))) return true;
      if (!next || next.atMs > limitMs) return false;
    }
    this.#nextIntervention++;
    this.#apply(next);
    return true;
  }

  #apply({ command, atMs }: Intervention): void {
    if (this.#gate) this.#gate.isHeld = command !== null;
    if (!command) return;
    const { on, worldInView: world } = this;
    const deed: Deed = { command, on, startMs: atMs };
    const end = (result: CommandResult, error?: unknown): void => {
      const isTopic = command.type === 'topic.create' && !error;
      const topic = isTopic
        ? world.cluster.status().topics.find(({ name }) => name === command.topic)
        : undefined;
      const placement = topic?.partitions.map(({ replicas }) => [...replicas]);
      deed.ending = { atMs: this.clock.nowMs(), result, error, placement };
    };
    this.deeds.push(deed);
    start(world.run(command), end, (error) => end(null, error));
  }

  *#live(): Task {
    const { clock, files, events, lab } = this;
    const { setup, seed } = this.plan;
    const site = yield* openSite(lab, setup, { clock, files, events, random: new Random(seed) });
    const script = new Script(lab, site);
    this.#parts = { site, script };
    yield* script.prepare(setup);
    this.startMs = clock.nowMs();
    yield* script.play((step) => this.#waitAtGate(step));
    this.endMs ??= clock.nowMs();
  }

  *#waitAtGate(step: number): Task {
    yield* wait((open) => (this.#gate = { step, isHeld: false, open }));
    this.#gate = undefined;
  }

  #stop(problem: Problem): void {
    this.halt ??= problem;
    this.endMs ??= this.clock.nowMs();
  }

  #opened(): { site: Site; script: Script } {
    if (!this.#parts) throw new UserError("The lab's cluster is not open yet.");
    return this.#parts;
  }
}

export const isBefore = (a: Place, b: Place): boolean =>
  a.atMs < b.atMs || (a.atMs === b.atMs && a.tick < b.tick);

/** Runs a plan to its end, reads what is wanted from it, and closes it. */
export function* withRun<T>(lab: Lab, plan: Plan, read: (run: Simulation) => T): Work<T> {
  const run = new Simulation(lab, plan);
  try {
    yield* run.runToEnd();
    return read(run);
  } finally {
    yield* run.close();
  }
}

/** For a query or a measure, which takes none of a simulated world's time. */
export function atOnce<T>(task: Task<T>): T {
  return new VirtualClock().run(task, 0);
}
