import type { Clock } from './clock.ts';

type Suspension = (resume: (value: never) => void) => void;

/**
 * Work that waits: `yield*` is to a task what `await` is to a promise. Unlike a promise, a task resumes
 * inside the event that woke it, so a virtual clock can run it synchronously and in a repeatable order.
 * Nothing wakes the tasks of a killed process, so they need no cancelling.
 */
export type Task<T = void> = Generator<Suspension, T, unknown>;

/** Waits for a callback. `begin` may call it at once; calls after the first are ignored. */
export function* wait<T = void>(begin: (resume: (value: T) => void) => void): Task<T> {
  return (yield begin as Suspension) as T;
}

export function sleep(clock: Clock, durationMs: number): Task {
  return wait((resume) => clock.after(durationMs, resume));
}

/** Waits for a condition that no signal announces. Returns false if the time ran out first. */
export function* poll(
  clock: Clock,
  condition: () => boolean,
  intervalMs: number,
  timeoutMs: number,
): Task<boolean> {
  const deadlineMs = clock.nowMs() + timeoutMs;
  while (!condition()) {
    if (clock.nowMs() >= deadlineMs) return false;
    yield* sleep(clock, intervalMs);
  }
  return true;
}

/** Runs a task. Without `onError`, a failure is a bug and escapes from the event that met it. */
export function start<T>(
  task: Task<T>,
  onDone?: (value: T) => void,
  onError?: (error: unknown) => void,
): void {
  const advance = (input: unknown): void => {
    // A loop, so that a long run of waits that end at once cannot overflow the stack.
    for (;;) {
      let step: IteratorResult<Suspension, T>;
      try {
        step = task.next(input);
      } catch (error) {
        if (!onError) throw error;
        return onError(error);
      }
      if (step.done) return onDone?.(step.value);
      let state = 'beginning' as 'beginning' | 'suspended' | 'resumed';
      step.value((value: unknown) => {
        const before = state;
        state = 'resumed';
        if (before === 'beginning') input = value;
        else if (before === 'suspended') advance(value);
      });
      if (state === 'beginning') {
        state = 'suspended';
        return;
      }
    }
  };
  advance(undefined);
}

/** Runs the tasks side by side. The first failure is thrown at once, while the others run on. */
export function* all<T>(tasks: readonly Task<T>[]): Task<T[]> {
  const results = new Array<T>(tasks.length);
  let running = tasks.length;
  if (running === 0) return results;
  const failure = yield* wait<{ error: unknown } | undefined>((resume) => {
    tasks.forEach((task, index) => {
      const onDone = (value: T): void => {
        results[index] = value;
        if (--running === 0) resume(undefined);
      };
      start(task, onDone, (error) => resume({ error }));
    });
  });
  if (failure) throw failure.error;
  return results;
}

/** The way out of the engine, for hosts on the live clock. */
export function toPromise<T>(task: Task<T>): Promise<T> {
  return new Promise((resolve, reject) => start(task, resolve, reject));
}
