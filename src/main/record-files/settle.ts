import { start, type Task } from '../runtime/task.ts';

/** As `toPromise`, but it gives up at the signal: nothing wakes the task of a paused or a closed cluster. */
export function settle<T>(task: Task<T>, signal: AbortSignal): Promise<T> {
  signal.throwIfAborted();
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  const giveUp = (): void => reject(signal.reason);
  signal.addEventListener('abort', giveUp);
  start(task, resolve, reject);
  return promise.finally(() => signal.removeEventListener('abort', giveUp));
}
