import type { Clock, Timer } from '../../runtime/clock.ts';

/** Runs a check no later than the earliest moment asked for. The check then asks for its next one. */
export class Alarm {
  readonly #clock: Clock;
  readonly #check: () => void;
  #timer: Timer | undefined;
  #dueMs = Infinity;
  #queued = false;
  #stopped = false;

  constructor(clock: Clock, check: () => void) {
    this.#clock = clock;
    this.#check = check;
  }

  /** Once the current event is over, however often it asks. */
  readonly ringSoon = (): void => {
    if (this.#queued) return;
    this.#queued = true;
    this.#clock.soon(() => {
      this.#queued = false;
      if (!this.#stopped) this.#check();
    });
  };

  ringBy(dueMs: number): void {
    if (dueMs >= this.#dueMs || this.#stopped) return;
    this.#timer?.cancel();
    this.#dueMs = dueMs;
    // Rounded up, since a sum of fractions may land a hair before the moment and find nothing due.
    this.#timer = this.#clock.after(Math.ceil(dueMs - this.#clock.nowMs()), () => {
      this.#dueMs = Infinity;
      this.#check();
    });
  }

  stop(): void {
    this.#stopped = true;
    this.#timer?.cancel();
  }
}
