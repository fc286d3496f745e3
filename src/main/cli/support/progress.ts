import { randomUUID } from 'node:crypto';
import type { Progress } from '../../../shared/api/files.ts';
import { onStopSignal } from './signals.ts';

const LOOK_MS = 200;
const CLEAR_LINE = '\r\x1b[K';

export interface Watched<T> {
  run(jobId: string): Promise<T>;
  progress(jobId: string): Progress | null | Promise<Progress | null>;
  cancel(jobId: string): unknown;
}

/** Shows a job's progress on a terminal. Ctrl-C cancels it, and waits until it has tidied up. */
export async function watch<T>(label: string, { run, progress, cancel }: Watched<T>): Promise<T> {
  const jobId = randomUUID();
  let [isWanted, isOver] = [true, false];
  const look = async (): Promise<void> => {
    // Again each time, since the first request may have overtaken the job's own.
    if (!isWanted) await cancel(jobId);
    const { done = 0, total = 0 } = (process.stderr.isTTY && (await progress(jobId))) || {};
    if (total > 0 && !isOver)
      process.stderr.write(`${CLEAR_LINE}${label} ${Math.floor((100 * done) / total)}%`);
  };
  const timer = setInterval(() => void look().catch(() => {}), LOOK_MS);
  const forget = onStopSignal(() => (isWanted = false));
  try {
    return await run(jobId);
  } finally {
    isOver = true;
    clearInterval(timer);
    forget();
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  }
}
