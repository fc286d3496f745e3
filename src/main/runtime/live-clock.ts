import { setImmediate as nextTurn, setTimeout as realSleep } from 'node:timers/promises';
import type { Clock, Timer } from './clock.ts';
import { TimerQueue } from './timer-queue.ts';

/** Events run this long before sockets get a turn. */
export const SLICE_MS = 8;
/** A timer later than this means that the machine slept, or that the whole process was stopped. */
const SLEEP_THRESHOLD_MS = 2_000;
/** The clock looks up at least this often while it has timers, so that no sleep goes unnoticed. */
const LONGEST_NAP_MS = 1_000;
/** A jump takes a little real time, so that a flush or a cold read that is under way can end within it. */
const JUMP_SPEED = 50;

/** Real time, which can be slowed or stopped. It keeps the process alive while it runs and has timers. */
export class LiveClock implements Clock {
  readonly #timers = new TimerQueue();
  #ready: (() => void)[] = [];
  #draining = false;
  #speed = 1;
  /** Its own time and the machine's, when it last changed speed or jumped. */
  #anchor = { ownMs: 0, realMs: performance.now() };
  /** The time of day less its own time. Unset while the time of day is the machine's. */
  #wallOffsetMs: number | undefined;
  #alarm: NodeJS.Timeout | undefined;
  #alarmDueMs = Infinity;
  #alarmRealMs = Infinity;
  readonly #onCrash: ((error: unknown) => void) | undefined;
  #isHalted = false;

  /** With `onCrash`, an event that throws halts this clock for good, and not the whole process. */
  constructor(onCrash?: (error: unknown) => void) {
    this.#onCrash = onCrash;
  }

  get isHalted(): boolean {
    return this.#isHalted;
  }

  /** Runs an event: one of its own, or one from a socket or a disk. */
  readonly guard = (event: () => void): void => {
    if (this.#isHalted) return;
    try {
      event();
    } catch (error) {
      if (!this.#onCrash) throw error;
      this.#isHalted = true;
      this.stop();
      this.#onCrash(error);
    }
  };

  nowMs(): number {
    const realMs = performance.now();
    const sleptMs = realMs - this.#alarmRealMs - SLEEP_THRESHOLD_MS;
    if (sleptMs > 0) {
      // No broker could heartbeat meanwhile, so the gap must not count against their sessions.
      this.#anchor.realMs += sleptMs;
      this.#alarmRealMs += sleptMs;
      if (this.#wallOffsetMs !== undefined) this.#wallOffsetMs += sleptMs * this.#speed;
    }
    return this.#anchor.ownMs + (realMs - this.#anchor.realMs) * this.#speed;
  }

  /** It falls behind the machine's during a pause, which would otherwise time transactions out. */
  wallMs(): number {
    return this.#wallOffsetMs === undefined ? Date.now() : Math.floor(this.nowMs() + this.#wallOffsetMs);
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
    queueMicrotask(this.#guardedDrain);
  }

  /** At 0 it stands still, and only what takes no time goes on. */
  setSpeed(speed: number): void {
    if (speed === this.#speed) return;
    this.#moveTo(this.nowMs());
    this.#speed = speed;
    this.#arm();
  }

  /** Makes the time of day the machine's again, as programs outside expect it to be. */
  rejoinRealTime(): void {
    this.setSpeed(1);
    this.#wallOffsetMs = undefined;
  }

  /** Jumps from timer to timer, each with all that it sets off, until the condition holds or the time is up. */
  async advanceUntil(condition: () => boolean, limitMs: number): Promise<void> {
    const endMs = this.nowMs() + limitMs;
    const nextMs = (): number => Math.min(this.#timers.nextDueMs, endMs);
    await nextTurn();
    while (!condition() && !this.#isHalted && this.nowMs() < endMs) {
      const waitMs = (nextMs() - this.nowMs()) / JUMP_SPEED;
      if (waitMs >= 1) await realSleep(waitMs);
      if (condition()) return;
      this.#moveTo(Math.max(this.nowMs(), nextMs()));
      this.#guardedRing();
      do await nextTurn();
      while (this.#draining && !this.#isHalted && !condition());
    }
  }

  /** Lets the process exit now, rather than when the alarm finds that every timer was cancelled. */
  stop(): void {
    clearTimeout(this.#alarm);
    this.#alarmDueMs = this.#alarmRealMs = Infinity;
  }

  #moveTo(ownMs: number): void {
    this.#wallOffsetMs ??= Date.now() - this.nowMs();
    this.#anchor = { ownMs, realMs: performance.now() };
  }

  #arm(): void {
    this.stop();
    const nowMs = this.nowMs();
    const leftMs = this.#timers.nextDueMs - nowMs;
    const realLeftMs = leftMs <= 0 ? 0 : leftMs / this.#speed;
    if (realLeftMs === Infinity) return;
    const napMs = Math.min(realLeftMs, LONGEST_NAP_MS);
    this.#alarmDueMs = nowMs + napMs * this.#speed;
    this.#alarmRealMs = performance.now() + napMs;
    this.#alarm = setTimeout(this.#guardedRing, Math.ceil(napMs));
  }

  readonly #guardedRing = (): void => this.guard(this.#ring);
  readonly #guardedDrain = (): void => this.guard(this.#drain);

  readonly #ring = (): void => {
    const nowMs = this.nowMs();
    while (this.#timers.nextDueMs <= nowMs) this.#timers.fireNext();
    this.#arm();
  };

  readonly #drain = (): void => {
    const deadlineMs = performance.now() + SLICE_MS;
    while (this.#ready.length > 0) {
      if (performance.now() > deadlineMs) {
        setImmediate(this.#guardedDrain);
        return;
      }
      const callbacks = this.#ready;
      this.#ready = [];
      for (const callback of callbacks) callback();
    }
    this.#draining = false;
    // Node would idle for another millisecond before it fired a timer that fell due during this work.
    if (this.#alarmRealMs <= performance.now()) setImmediate(this.#ringIfLate);
  };

  readonly #ringIfLate = (): void => {
    if (this.#alarmRealMs <= performance.now()) this.#guardedRing();
  };
}
