import { until } from '@vueuse/core';
import { shallowRef } from 'vue';
import { FILE_NAME_HEADER, kindOfFile, OPENED_FILE_PATH } from '../../shared/file-kinds.ts';
import { useRoute } from '../shell/route.ts';
import { importSnapshot } from '../snapshots/deeds.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './words.ts';

/** A lab file that waits for the labs' screen, which checks it and shows its mistakes. */
export const waitingLab = shallowRef<File>();

export function openLabFile(file: File): void {
  waitingLab.value = file;
  useRoute().go('labs');
}

/** Takes the files that the desktop was asked to open, one at a time, for as long as the page lives. */
export async function takeOpenedFiles(): Promise<void> {
  const [workbench, dialogs] = [useWorkbench(), useDialogs()];
  while (window.brokerlab) {
    const response = await fetch(OPENED_FILE_PATH);
    const name = decodeURIComponent(response.headers.get(FILE_NAME_HEADER) ?? '');
    if (name === '') return;
    const content = response.ok ? await response.blob().catch(() => undefined) : undefined;
    // Another dialog would take the place of the open one, and of what was typed into it.
    await until(() => workbench.status === 'open' && !dialogs.current && !waitingLab.value).toBe(true);
    if (!content) dialogs.tell(name, [t.unreadable(name)]);
    else if (kindOfFile(name) === 'lab') openLabFile(new File([content], name));
    else await importSnapshot(new File([content], name));
  }
}
