import { setImmediate } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import { UserError } from '../../../shared/user-error.ts';
import type { Work } from '../../labs/simulation.ts';
import { SLICE_MS } from '../../runtime/live-clock.ts';
import { preloadSandbox } from '../../sandbox/load.ts';
import { preloadTerminal } from '../../world/terminal/load.ts';

const MAX_BUSY_MS = 15_000;
const MAX_GROWTH_MIB = 512;

/** These load only by promise, which virtual time would run past. Call it before a world's time moves. */
const preload = (): Promise<unknown> => Promise.all([preloadSandbox(), preloadTerminal()]);

/** The limits that cannot be counted inside a run, since they depend on the machine. */
export class MemoryWatch {
  readonly #startBytes = usedBytes();

  check(): void {
    if (usedBytes() - this.#startBytes > MAX_GROWTH_MIB * 2 ** 20)
      throw new UserError(`This lab was stopped, as it takes more than ${MAX_GROWTH_MIB} MiB of memory.`);
  }
}

function usedBytes(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/**
 * Does the work a little at a time, since the user's live brokers share this thread. Work that takes too much,
 * or is called off, is thrown into once.
 */
export async function inSlices<T>(
  work: Work<T>,
  { signal, maxBusyMs = MAX_BUSY_MS }: { signal?: AbortSignal; maxBusyMs?: number } = {},
): Promise<T> {
  const memory = new MemoryWatch();
  let busyMs = 0;
  let isEnding = false;
  const resume = (): IteratorResult<void, T> => {
    try {
      if (!isEnding) {
        signal?.throwIfAborted();
        memory.check();
        if (busyMs > maxBusyMs)
          throw new UserError(
            `This lab was stopped, as it takes more than ${maxBusyMs / 1000} seconds to run.`,
          );
      }
    } catch (error) {
      isEnding = true;
      return work.throw(error);
    }
    return work.next();
  };
  for (;;) {
    await preload();
    const startMs = performance.now();
    for (let step = resume(); ; step = work.next()) {
      if (step.done) return step.value;
      if (performance.now() - startMs > SLICE_MS) break;
    }
    busyMs += performance.now() - startMs;
    await setImmediate();
  }
}
