import { reactive } from 'vue';
import { MAX_LAB_BYTES, type LabListing } from '../../../shared/labs/lab.ts';
import { useAction } from '../../ui/use-action.ts';
import { useLabs } from '../store.ts';
import { t } from './words.ts';

/** It only spares the page from reading what the engine would refuse. */
const MAX_REPORT_BYTES = 20_000_000;

export interface LastFile {
  fileName: string;
  text: string;
  /** Undefined for a report, and for a file that was refused. */
  lab?: LabListing;
}

/** Takes in the files that a learner chooses or drops, and remembers how the last one fared. */
export function useImport() {
  const labs = useLabs();
  const action = useAction();
  const last = reactive<LastFile>({ fileName: '', text: '' });

  async function take(file: File, isReport: boolean): Promise<void> {
    Object.assign(last, { fileName: file.name, text: '', lab: undefined });
    const maxBytes = isReport ? MAX_REPORT_BYTES : MAX_LAB_BYTES;
    if (file.size > maxBytes) throw new Error(t.tooLarge(maxBytes));
    const text = (last.text = await file.text());
    if (isReport) await labs.call('importLabProgress', { text });
    else last.lab = await labs.call('importLab', { fileName: file.name, text });
    await labs.load();
  }

  /** It stops at the first file that is refused, so that the reason stays on screen. */
  async function takeAll(files: Iterable<File> | null, asReports = false): Promise<void> {
    for (const file of [...(files ?? [])])
      if (!(await action.run(() => take(file, asReports || /\.html?$/i.test(file.name))))) return;
  }

  return { action, last, takeAll };
}
