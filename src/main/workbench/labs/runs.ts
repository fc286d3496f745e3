import type { Command, CommandResult } from '../../../shared/commands.ts';
import type { Grade } from '../../../shared/labs/grade.ts';
import type { Setup } from '../../../shared/labs/setup.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { KeptRun } from '../../labs/comparison.ts';
import type { Lab } from '../../labs/file/lab.ts';
import { checkLimits } from '../../labs/limits.ts';
import { areEqual } from '../../labs/measures/values.ts';
import { isBefore, Simulation, withRun, type Work } from '../../labs/simulation.ts';
import { recordOf, type RunRecord } from '../../labs/trial.ts';
import { Player } from './player.ts';
import { inSlices } from './slices.ts';

const MAX_RUNS = 12;

export interface Run extends KeptRun {
  /** Its set-up and seed played to the end with no commands, which says when its steps will come. */
  readonly forecast: RunRecord;
  grade: Grade | null;
}

export type Moment = { atMs: number } | { step: number };

/** The runs of one open lab, of which one is in view. Its callers take turns. */
export class Runs {
  readonly all: Run[] = [];
  current: Run;
  player: Player;
  /** Rises with each replay. */
  epoch = 0;
  readonly #lab: Lab;
  readonly #onMove: () => void;
  #lastId = 0;

  /** `first` stands before its first step. */
  constructor(first: Simulation, forecast: RunRecord, onMove: () => void) {
    this.#lab = first.lab;
    this.#onMove = onMove;
    this.current = this.#add({ plan: first.plan, forecast });
    this.player = new Player(first, 1, this.#moved);
  }

  get(id: number): Run {
    const run = this.all.find((candidate) => candidate.id === id);
    if (!run) throw new UserError('That run is no longer kept.');
    return run;
  }

  /** A command changes the run in view only at its newest moment, and never one that is as the lab wrote it. */
  command(command: Command): Promise<{ result: Promise<CommandResult> }> {
    const { run } = this.player;
    checkLimits(command, () => run.worldInView.state());
    const isAsWritten = run.plan.interventions.length === 0 && this.#lab.steps.length > 0;
    if (!run.isSpent && (isAsWritten || run.isReplaying || isBefore(run.place, this.current.reached)))
      this.current = this.#add(this.current);
    return this.player.command(command);
  }

  async seek(moment: Moment, signal?: AbortSignal): Promise<void> {
    const { player } = this;
    const { run } = player;
    player.pause();
    player.letGo();
    const isAhead =
      'atMs' in moment
        ? moment.atMs >= run.clock.nowMs()
        : run.endMs === undefined && moment.step >= run.script.steps.length;
    if (isAhead) await player.hurry(runTo(run, moment), signal);
    else await this.view(this.current, moment, signal);
  }

  async restart(setup: Setup, seed: number): Promise<void> {
    const plan = { setup, seed, interventions: [] };
    const known = this.all.find((run) => areEqual(run.plan, plan));
    const run = known ?? this.#add({ plan, forecast: await inSlices(withRun(this.#lab, plan, recordOf)) });
    await this.view(run, { step: 0 });
  }

  /** The world that is in view stays there until its replacement has caught up. */
  async view(kept: Run, moment: Moment, signal?: AbortSignal): Promise<void> {
    const old = this.player;
    old.pause();
    this.#moved();
    const run = await inSlices(replay(this.#lab, kept, moment), { signal });
    this.current = kept;
    this.player = new Player(run, old.speed, this.#moved);
    this.epoch++;
    this.#moved();
    await old.close();
  }

  readonly #moved = (): void => {
    const { current, player } = this;
    current.plan = player.run.planToEnd;
    if (isBefore(current.reached, player.run.place)) current.reached = player.run.place;
    this.#onMove();
  };

  #add({ plan, forecast }: Pick<Run, 'plan' | 'forecast'>): Run {
    const run = { id: ++this.#lastId, plan, forecast, reached: { atMs: 0, tick: 0 }, grade: null };
    // The first is the lab as it is written, which the others are compared with.
    if (this.all.push(run) > MAX_RUNS) this.all.splice(this.all[1] === this.current ? 2 : 1, 1);
    return run;
  }
}

export function* replay(lab: Lab, { plan }: Pick<Run, 'plan'>, moment: Moment): Work<Simulation> {
  const run = new Simulation(lab, plan);
  try {
    yield* run.runToStart();
    yield* runTo(run, moment);
    return run;
  } catch (error) {
    yield* run.close();
    throw error;
  }
}

function runTo(run: Simulation, moment: Moment): Work {
  if ('step' in moment) return run.runUntil(() => run.nextStep === moment.step || run.endMs !== undefined);
  return run.runUntil(() => moment.atMs <= (run.startMs ?? 0), moment.atMs);
}
