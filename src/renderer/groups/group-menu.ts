import { History, Trash2 } from '@lucide/vue';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';
import ResetDialog from './ResetDialog.vue';
import { t } from './words.ts';

export function groupMenu(group: string): MenuItem[][] {
  const dialogs = useDialogs();
  const askToDelete = (): void =>
    dialogs.confirm({
      title: t.deleteTitle(group),
      description: t.deleteWarning,
      submitLabel: t.delete,
      submit: () => useWorkbench().run({ type: 'group.delete', group }),
    });
  return [
    [{ label: t.reset, icon: History, select: () => dialogs.open(ResetDialog, { group }) }],
    [{ label: t.delete, icon: Trash2, danger: true, select: askToDelete }],
  ];
}
