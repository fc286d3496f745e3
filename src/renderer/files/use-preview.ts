import { shallowReactive, watch } from 'vue';
import type { Transfer } from './transfer.ts';
import type { Job } from './use-job.ts';

export interface Preview<T> {
  /** All are undefined while they are being worked out. */
  transfer: Transfer | undefined;
  value: T | undefined;
  error: string | undefined;
}

/** Uploads the chosen file, and looks at it again whenever the options change. Only the last look counts. */
export function usePreview<T>(
  job: Job,
  file: () => File | undefined,
  look: (transfer: Transfer) => Promise<T>,
  options?: () => unknown,
): Readonly<Preview<T>> {
  const preview = shallowReactive<Preview<T>>({ transfer: undefined, value: undefined, error: undefined });
  let uploading: { file: File; done: Promise<Transfer> } | undefined;

  watch(
    [file, () => JSON.stringify(options?.())],
    async ([chosen], _, onCleanup) => {
      let isLast = true;
      onCleanup(() => (isLast = false));
      preview.transfer = preview.value = preview.error = undefined;
      if (!chosen) return;
      if (uploading?.file !== chosen) uploading = { file: chosen, done: job.upload(chosen) };
      try {
        const transfer = await uploading.done;
        const value = isLast ? await look(transfer) : undefined;
        if (isLast) Object.assign(preview, { transfer, value });
      } catch (error) {
        if (isLast) preview.error = (error as Error).message;
      }
    },
    { immediate: true },
  );
  return preview;
}
