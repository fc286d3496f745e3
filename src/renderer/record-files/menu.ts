import { Download, Upload } from '@lucide/vue';
import type { RecordFilter } from '../../shared/records.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './words.ts';

/** A lab must replay from its own file alone. */
export function canImportRecords(): boolean {
  const { scope } = useWorkbench();
  return scope?.phase === 'open' && scope.kind !== 'lab';
}

export async function importRecords(topic: string | undefined, dropped?: File): Promise<void> {
  useDialogs().open((await import('./ImportRecordsDialog.vue')).default, { into: topic, dropped });
}

export function recordFileItems(
  { name: topic, internal }: { name: string; internal: boolean },
  narrowed: { partition?: number; filter?: RecordFilter } = {},
): MenuItem[] {
  const exportRecords = async (): Promise<void> =>
    useDialogs().open((await import('./ExportRecordsDialog.vue')).default, { topic, ...narrowed });
  const importing = { label: t.importItem, icon: Upload, select: () => importRecords(topic) };
  return [
    { label: t.exportItem, icon: Download, select: exportRecords },
    ...(canImportRecords() && !internal ? [importing] : []),
  ];
}
