import { onScopeDispose, reactive } from 'vue';
import type { Input, Method, Results } from '../../shared/api.ts';
import { useWorkbench } from '../workbench/store.ts';
import { newTransfer, upload, type Transfer } from './transfer.ts';

const LOOK_MS = 200;

/** A component's long work, one piece at a time. When the component goes, so do its work and its uploads. */
export interface Job {
  /** From 0 to 1, while work is under way. */
  readonly fraction: number | undefined;
  /** For a method that takes a job's id. */
  call<M extends Method>(method: M, input: Input<M>): Promise<Results[M]>;
  upload(file: File): Promise<Transfer>;
  /** The work then fails, and says how far it got. */
  cancel(): void;
}

export function useJob(): Job {
  const workbench = useWorkbench();
  const uploads: Transfer[] = [];
  let current: AbortController | undefined;

  async function begin<T>(
    work: (signal: AbortSignal, report: (fraction: number) => void) => Promise<T>,
  ): Promise<T> {
    current?.abort();
    const mine = (current = new AbortController());
    job.fraction = 0;
    try {
      return await work(mine.signal, (fraction) => mine === current && (job.fraction = fraction));
    } finally {
      if (mine === current) current = job.fraction = undefined;
    }
  }

  const job = reactive({
    fraction: undefined as number | undefined,
    call: <M extends Method>(method: M, input: Input<M>) =>
      begin((signal, report) => {
        const jobId = crypto.randomUUID();
        const timer = setInterval(async () => {
          // Again each time, since the first request may have overtaken the job's own.
          if (signal.aborted) return void workbench.ask('cancelJob', { jobId });
          const outcome = await workbench.ask('getProgress', { jobId });
          if (outcome.ok && outcome.value?.total) report(outcome.value.done / outcome.value.total);
        }, LOOK_MS);
        return workbench.call(method, { ...input, jobId }).finally(() => clearInterval(timer));
      }),
    upload: (file: File) =>
      begin(async (signal, report) => {
        const transfer = newTransfer(file.name);
        uploads.push(transfer);
        await upload(file, transfer, signal, report);
        return transfer;
      }),
    cancel: () => current?.abort(),
  });

  onScopeDispose(() => {
    job.cancel();
    for (const { transferId } of uploads) void workbench.ask('discardTransfer', { transferId });
  });
  return job;
}
