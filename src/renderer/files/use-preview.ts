import { useLatest, type Latest } from '../ui/use-latest.ts';
import type { Transfer } from './transfer.ts';
import type { Job } from './use-job.ts';

/** Uploads the chosen file once, and looks at it again whenever the options change. */
export function usePreview<T>(
  job: Job,
  file: () => File | undefined,
  look: (transfer: Transfer) => Promise<T>,
  options?: () => unknown,
): Readonly<Latest<{ transfer: Transfer; contents: T }>> {
  let uploading: { file: File; done: Promise<Transfer> } | undefined;
  return useLatest([file, () => JSON.stringify(options?.())], async (isLast) => {
    const chosen = file();
    if (!chosen) return undefined;
    if (uploading?.file !== chosen) uploading = { file: chosen, done: job.upload(chosen) };
    const transfer = await uploading.done;
    return isLast() ? { transfer, contents: await look(transfer) } : undefined;
  });
}
