import type { Clock } from '../../runtime/clock.ts';
import { all, sleep, type Task } from '../../runtime/task.ts';

/** Of logs whose work is a few system calls each. */
const LOGS_PER_SLICE = 50;

/** Works through the items, some at once if asked, and lets other events in now and then. */
export function* eachInSlices<T>(
  clock: Clock,
  items: Iterable<T>,
  work: (item: T) => Task<unknown>,
  atOnce = 1,
): Task {
  const queue = Iterator.from(items);
  let begun = 0;
  function* worker(): Task {
    for (const item of queue) {
      yield* work(item);
      if (++begun % LOGS_PER_SLICE === 0) yield* sleep(clock, 0);
    }
  }
  yield* all(Array.from({ length: atOnce }, worker));
}
