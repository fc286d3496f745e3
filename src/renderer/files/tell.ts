import { nextTick } from 'vue';
import { useDialogs } from '../ui/dialogs.ts';
import DoneDialog from './DoneDialog.vue';

/** Says how a dialog's work went. It waits until that dialog is gone, whose closing would take this one along. */
export async function tell(title: string, notes: readonly string[]): Promise<void> {
  await nextTick();
  useDialogs().open(DoneDialog, { title, notes });
  await nextTick();
}
