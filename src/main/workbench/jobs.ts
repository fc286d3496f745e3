import { randomUUID } from 'node:crypto';
import type { Params } from '../../shared/api.ts';
import type { JobResults, Progress } from '../../shared/api/files.ts';
import { UserError } from '../../shared/user-error.ts';
import type { Job } from '../runtime/job.ts';
import type { Feature } from './feature.ts';
import type { Transfers } from './transfers.ts';

interface Running {
  readonly progress: Progress;
  readonly controller: AbortController;
  readonly ended: Promise<unknown>;
}

/** The long calls under way. Closing cancels them, and waits until they have tidied up. */
export class Jobs implements Feature<keyof JobResults> {
  readonly #transfers: Transfers;
  readonly #running = new Map<string, Running>();

  constructor(transfers: Transfers) {
    this.#transfers = transfers;
  }

  /** The work begins inside this call. */
  run<T>(id: string | undefined, work: (job: Job) => Promise<T>): Promise<T> {
    const jobId = id ?? randomUUID();
    if (this.#running.has(jobId)) throw new UserError('A job with that id is under way already.');
    const progress = { done: 0, total: 0 };
    const controller = new AbortController();
    const report = (done: number, total: number): void => void Object.assign(progress, { done, total });
    const result = work({ signal: controller.signal, report }).finally(() => this.#running.delete(jobId));
    this.#running.set(jobId, { progress, controller, ended: result.catch(() => {}) });
    return result;
  }

  getProgress({ jobId }: Params<'getProgress'>): Progress | null {
    return this.#running.get(jobId)?.progress ?? null;
  }

  cancelJob({ jobId }: Params<'cancelJob'>): null {
    this.#running.get(jobId)?.controller.abort(new UserError('Cancelled.'));
    return null;
  }

  async discardTransfer({ transferId }: Params<'discardTransfer'>): Promise<null> {
    await this.#transfers.discard(transferId);
    return null;
  }

  async close(): Promise<void> {
    for (const jobId of this.#running.keys()) this.cancelJob({ jobId });
    await Promise.all([...this.#running.values()].map(({ ended }) => ended));
  }
}
