import { TRANSFERS_PATH } from '../../shared/api/files.ts';
import { wordRefusal } from '../refusals/translate.ts';
import { saveAs } from '../workbench/files.ts';
import { t } from './words.ts';

/** A file that lies with the engine, on its way to or from this page. */
export interface Transfer {
  transferId: string;
  name: string;
}

export const newTransfer = (name: string): Transfer => ({ transferId: crypto.randomUUID(), name });

/** The browser streams it to the disk, so its size is no matter. */
export function download({ transferId, name }: Transfer): void {
  saveAs(name, TRANSFERS_PATH + transferId);
}

/** Not by fetch, which tells nothing of an upload's progress. */
export function upload(
  file: File,
  { transferId }: Transfer,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    request.onload = () =>
      request.status === 200 ? resolve() : reject(new Error(wordRefusal(request.responseText)));
    request.onerror = () => reject(new Error(t.unreadable(file.name)));
    request.onabort = () => reject(new Error(t.stopped));
    signal.addEventListener('abort', () => request.abort());
    request.open('PUT', TRANSFERS_PATH + transferId);
    request.send(file);
  });
}
