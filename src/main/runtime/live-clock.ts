import type { Clock, Timer } from './clock.ts';
import { TimerQueue } from './timer-queue.ts';

/** Events run this long before sockets get a turn. */
const SLICE_MS = 8;
/** A timer later than this means that the machine slept, or that the whole process was stopped. */
const SLEEP_THRESHOLD_MS = 2_000;
/** The clock looks up at least this often while it has timers, so that no sleep goes unnoticed. */
const LONGEST_NAP_MS = 1_000;

/** Real time. It keeps the process alive while it has timers. */
export class LiveClock implements Clock {
  readonly #timers = new TimerQueue();
  #ready: (() => void)[] = [];
  #draining = false;
  #skippedMs = performance.now();
  #alarm: NodeJS.Timeout | undefined;
  #alarmDueMs = Infinity;

  nowMs(): number {
    const nowMs = performance.now() - this.#skippedMs;
    const lateMs = nowMs - this.#alarmDueMs;
    if (lateMs < SLEEP_THRESHOLD_MS) return nowMs;
    // No broker could heartbeat meanwhile, so the gap must not count against their sessions.
    this.#skippedMs += lateMs - SLEEP_THRESHOLD_MS;
    return this.#alarmDueMs + SLEEP_THRESHOLD_MS;
  }

  wallMs(): number {
    return Date.now();
  }

  after(delayMs: number, callback: () => void): Timer {
    const timer = this.#timers.add(this.nowMs() + Math.max(0, delayMs), callback);
    if (this.#timers.nextDueMs < this.#alarmDueMs) this.#arm();
    return timer;
  }

  soon(callback: () => void): void {
    this.#ready.push(callback);
    if (this.#draining) return;
    this.#draining = true;
    queueMicrotask(this.#drain);
  }

  /** Lets the process exit now, rather than when the alarm finds that every timer was cancelled. */
  stop(): void {
    clearTimeout(this.#alarm);
    this.#alarmDueMs = Infinity;
  }

  #arm(): void {
    this.stop();
    if (this.#timers.nextDueMs === Infinity) return;
    const nowMs = this.nowMs();
    const delayMs = Math.min(Math.max(0, this.#timers.nextDueMs - nowMs), LONGEST_NAP_MS);
    this.#alarmDueMs = nowMs + delayMs;
    this.#alarm = setTimeout(this.#ring, Math.ceil(delayMs));
  }

  readonly #ring = (): void => {
    const nowMs = this.nowMs();
    while (this.#timers.nextDueMs <= nowMs) this.#timers.fireNext();
    this.#arm();
  };

  readonly #drain = (): void => {
    const deadlineMs = performance.now() + SLICE_MS;
    while (this.#ready.length > 0) {
      if (performance.now() > deadlineMs) {
        setImmediate(this.#drain);
        return;
      }
      const callbacks = this.#ready;
      this.#ready = [];
      for (const callback of callbacks) callback();
    }
    this.#draining = false;
  };
}
