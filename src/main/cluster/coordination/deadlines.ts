import type { Clock, Timer } from '../../runtime/clock.ts';

/** Timers by name. Setting one replaces the earlier one of that name. */
export class Deadlines {
  readonly #clock: Clock;
  readonly #timers = new Map<string, Timer>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  has(name: string): boolean {
    return this.#timers.has(name);
  }

  set(name: string, delayMs: number, onDue: () => void): void {
    this.#timers.get(name)?.cancel();
    const timer = this.#clock.after(delayMs, () => {
      this.#timers.delete(name);
      onDue();
    });
    this.#timers.set(name, timer);
  }

  cancel(name: string): void {
    this.#timers.get(name)?.cancel();
    this.#timers.delete(name);
  }

  clear(): void {
    for (const timer of this.#timers.values()) timer.cancel();
    this.#timers.clear();
  }
}
