import { carriesClock, STEP_LIMIT_MS, type ClockControl, type ClockStatus } from '../../../shared/clock.ts';
import type { Command, CommandResult } from '../../../shared/commands.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Deed, Simulation, Work } from '../../labs/simulation.ts';
import { SLICE_MS } from '../../runtime/live-clock.ts';
import { inSlices, MemoryWatch } from './slices.ts';

const FRAME_MS = 20;
/** A machine that cannot keep up, or has slept, plays slower rather than catching up. */
const LONGEST_FRAME_MS = 100;
const HURRY_LIMIT_MS = 30_000;

/** Paces one simulation against real time. Pacing never changes what happens in it. */
export class Player {
  readonly run: Simulation;
  /** The learner's choice. A step's own speed stands in for it until the learner chooses again. */
  speed: number;
  readonly #onMove: () => void;
  readonly #memory = new MemoryWatch();
  readonly #unanswered = new Map<Deed, PromiseWithResolvers<CommandResult>>();
  #overruledStep = -1;
  /** Set while it plays. */
  #play: { shouldStop: () => boolean; timer?: NodeJS.Timeout } | undefined;

  constructor(run: Simulation, speed: number, onMove: () => void) {
    this.run = run;
    this.speed = speed;
    this.#onMove = onMove;
  }

  status(): ClockStatus {
    const { clock, worldInView: world } = this.run;
    return {
      paused: this.#play === undefined,
      speed: this.#speedNow(),
      nowMs: clock.nowMs(),
      wallMs: clock.wallMs(),
      heldBy: null,
      canFastForward: true,
      waitingCommands: world.waitingCommands,
    };
  }

  async control(control: ClockControl): Promise<void> {
    if (control.action === 'speed') {
      this.speed = control.speed;
      this.#overruledStep = this.run.script.steps.length - 1;
    } else if (control.action === 'resume') this.play(() => true);
    else this.pause();
    if (control.action === 'step') await this.hurry(this.#step());
  }

  /** Plays until the lab's end, or until a step is next for which `stopsBefore` holds. */
  play(stopsBefore: (step: number) => boolean): void {
    this.pause();
    this.letGo();
    this.#play = { shouldStop: this.#stopper(stopsBefore) };
    this.#schedule();
  }

  pause(): void {
    clearTimeout(this.#play?.timer);
    this.#play = undefined;
  }

  /** Lets a step begin that the learner's commands have held back. */
  letGo(): void {
    if (this.run.isHeld && !this.run.isSpent) this.run.intervene(null);
  }

  /** The result comes once enough of the lab's time has passed, so it is kept apart from the start. */
  async command(command: Command): Promise<{ result: Promise<CommandResult> }> {
    const { run } = this;
    run.intervene(command);
    const deed = run.deeds.at(-1);
    if (deed?.command !== command) throw new UserError(`This run is over. ${run.halt?.message}`);
    const answer = Promise.withResolvers<CommandResult>();
    // The caller gets to it only after the hurry.
    answer.promise.catch(() => {});
    this.#unanswered.set(deed, answer);
    if (carriesClock(command))
      await this.hurry(run.runUntil(() => deed.ending !== undefined, run.clock.nowMs() + HURRY_LIMIT_MS));
    if (this.#play) this.letGo();
    this.#moved();
    return { result: answer.promise };
  }

  /** Moves the run as fast as it goes, whatever the pace. */
  async hurry(work: Work, signal?: AbortSignal): Promise<void> {
    clearTimeout(this.#play?.timer);
    try {
      await inSlices(work, { signal });
    } finally {
      this.#schedule();
      this.#moved();
    }
  }

  async close(): Promise<void> {
    this.pause();
    this.#giveUp();
    await inSlices(this.run.close());
  }

  *#step(): Work {
    const { run } = this;
    if (run.worldInView.waitingCommands === 0) this.letGo();
    const [hasMoved, shouldStop] = [run.worldInView.beginStep(), this.#stopper(() => true)];
    yield* run.runUntil(() => hasMoved() || shouldStop(), run.clock.nowMs() + STEP_LIMIT_MS);
    yield* run.runUntil(shouldStop, run.clock.nowMs());
  }

  /** Where the run stands now is no reason to stop. */
  #stopper(stopsBefore: (step: number) => boolean): () => boolean {
    const { run } = this;
    const [fromStep, hadEnded] = [run.nextStep, run.endMs !== undefined];
    return () => {
      const { nextStep, endMs, isSpent } = run;
      if (isSpent || (endMs !== undefined && !hadEnded)) return true;
      return nextStep !== undefined && nextStep !== fromStep && stopsBefore(nextStep);
    };
  }

  #speedNow(): number {
    const { lab, script, endMs } = this.run;
    const step = script.steps.length - 1;
    const isOwn = step !== this.#overruledStep && endMs === undefined;
    return (isOwn ? lab.steps[step]?.speed : undefined) ?? this.speed;
  }

  #schedule(): void {
    const [play, sinceMs] = [this.#play, performance.now()];
    if (!play) return;
    clearTimeout(play.timer);
    play.timer = setTimeout(() => this.#frame(play.shouldStop, performance.now() - sinceMs), FRAME_MS);
  }

  #frame(shouldStop: () => boolean, elapsedMs: number): void {
    const { run } = this;
    this.#schedule();
    const limitMs = run.clock.nowMs() + Math.min(elapsedMs, LONGEST_FRAME_MS) * this.#speedNow();
    const deadlineMs = performance.now() + SLICE_MS;
    while (!shouldStop() && performance.now() < deadlineMs && run.tick(limitMs));
    if (shouldStop()) this.pause();
    try {
      this.#memory.check();
      this.#moved();
    } catch (error) {
      // No caller waits on a frame, and an escaped error would end the user's own brokers too.
      run.abandon(error);
      this.pause();
      this.#moved();
    }
  }

  #moved(): void {
    for (const [deed, { resolve, reject }] of this.#unanswered) {
      if (!deed.ending) continue;
      this.#unanswered.delete(deed);
      if (deed.ending.error) reject(deed.ending.error);
      else resolve(deed.ending.result);
    }
    if (this.run.isSpent) this.#giveUp();
    this.#onMove();
  }

  #giveUp(): void {
    for (const { reject } of this.#unanswered.values())
      reject(new UserError('The lab left this run before the command had ended.'));
    this.#unanswered.clear();
  }
}
