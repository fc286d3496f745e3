import type { Clock, Timer } from './clock.ts';
import { start, type Task } from './task.ts';
import { TimerQueue } from './timer-queue.ts';

const START_WALL_MS = Date.UTC(2026, 0, 1);
const HOUR_MS = 3_600_000;

/** Time that passes only when asked to, and then as fast as the events can run. */
export class VirtualClock implements Clock {
  readonly #timers = new TimerQueue();
  #nowMs = 0;

  nowMs(): number {
    return this.#nowMs;
  }

  wallMs(): number {
    return START_WALL_MS + Math.floor(this.#nowMs);
  }

  after(delayMs: number, callback: () => void): Timer {
    return this.#timers.add(this.#nowMs + Math.max(0, delayMs), callback);
  }

  soon(callback: () => void): void {
    this.after(0, callback);
  }

  /** Runs the next event if it is due by then, and says so. Otherwise time passes until then. */
  step(limitMs: number): boolean {
    const isDue = this.#timers.nextDueMs <= limitMs;
    this.#nowMs = Math.max(this.#nowMs, Math.min(limitMs, this.#timers.nextDueMs));
    if (isDue) this.#timers.fireNext();
    return isDue;
  }

  advance(durationMs: number): void {
    this.advanceUntil(() => false, durationMs);
  }

  /** Runs events until the condition holds or the time is up, and says whether it holds. */
  advanceUntil(condition: () => boolean, limitMs = HOUR_MS): boolean {
    const endMs = this.#nowMs + limitMs;
    while (!condition()) if (!this.step(endMs)) return condition();
    return true;
  }

  /** Lets time pass until the task ends, then returns its result or throws its error. */
  run<T>(task: Task<T>, limitMs = HOUR_MS): T {
    let outcome: { value: T } | { error: unknown } | undefined;
    start(
      task,
      (value) => (outcome = { value }),
      (error) => (outcome = { error }),
    );
    this.advanceUntil(() => outcome !== undefined, limitMs);
    if (!outcome) throw new Error(`The task was still waiting after ${limitMs} ms of virtual time.`);
    if ('error' in outcome) throw outcome.error;
    return outcome.value;
  }
}
