import type { Clock } from './clock.ts';
import { wait, type Task } from './task.ts';

/** Tells waiting tasks that something changed. It remembers nothing: waiters check their own condition. */
export class Signal {
  /** Dropped when empty: a set that has grown old leaves its garbage, and theirs, to a full collection. */
  #listeners: Set<() => void> | undefined;
  #queued = false;

  /** Listeners run inside this call, so make it once the state is consistent. */
  notify(): void {
    if (!this.#listeners) return;
    for (const listener of [...this.#listeners]) if (this.#listeners?.has(listener)) listener();
  }

  /** Notifies once the current event is over, however often that event asks. */
  notifySoon(clock: Clock): void {
    if (this.#queued || !this.#listeners) return;
    this.#queued = true;
    clock.soon(() => {
      this.#queued = false;
      this.notify();
    });
  }

  listen(listener: () => void): void {
    (this.#listeners ??= new Set()).add(listener);
  }

  unlisten(listener: () => void): void {
    this.#listeners?.delete(listener);
    if (this.#listeners?.size === 0) this.#listeners = undefined;
  }
}

/** Waits until the condition holds, testing it at each signal. Returns false if the time ran out first. */
export function* until(
  clock: Clock,
  signals: readonly Signal[],
  condition: () => boolean,
  timeoutMs = Infinity,
): Task<boolean> {
  if (condition()) return true;
  if (timeoutMs <= 0) return false;
  return yield* wait<boolean>((resume) => {
    const finish = (holds: boolean): void => {
      timer?.cancel();
      for (const signal of signals) signal.unlisten(test);
      resume(holds);
    };
    const test = (): void => {
      if (condition()) finish(true);
    };
    const timer = timeoutMs === Infinity ? undefined : clock.after(timeoutMs, () => finish(false));
    for (const signal of signals) signal.listen(test);
  });
}
