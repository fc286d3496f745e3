import type { Clock, Timer } from '../runtime/clock.ts';
import { Signal } from '../runtime/signal.ts';

const BUSY_MS = 100;
const IDLE_MS = 1000;
/** Followers' high watermarks and groups' states move a little after the event that set them off. */
const AFTERGLOW_BEATS = 10;

/** Says when the state is worth another look: often while things happen, and seldom otherwise. */
export class Pulse {
  readonly signal = new Signal();
  readonly #clock: Clock;
  #timer: Timer | undefined;
  #busyBeats = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  quicken(): void {
    const wasIdle = this.#busyBeats === 0;
    this.#busyBeats = AFTERGLOW_BEATS;
    if (wasIdle) this.#schedule();
  }

  #schedule(): void {
    this.#timer?.cancel();
    this.#timer = this.#clock.after(this.#busyBeats > 0 ? BUSY_MS : IDLE_MS, () => {
      this.#busyBeats = Math.max(0, this.#busyBeats - 1);
      this.#schedule();
      this.signal.notify();
    });
  }
}
