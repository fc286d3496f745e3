import { Bookmark, Download, FileText, GitCompareArrows, Upload } from '@lucide/vue';
import type { ScopeEntry } from '../../shared/state.ts';
import { language } from '../language.ts';
import type { Deeds } from '../shell/deeds.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { saveFile } from '../workbench/files.ts';
import { useWorkbench } from '../workbench/store.ts';

export async function importSnapshot(dropped?: File): Promise<void> {
  useDialogs().open((await import('./ImportSnapshotDialog.vue')).default, { dropped });
}

async function exportReport({ name }: ScopeEntry): Promise<void> {
  const { makeReport } = await import('../../shared/report/report.ts');
  saveFile(`${name}.html`, await makeReport(useWorkbench().call, language.value));
}

/** A real cluster has no files of ours, and no ledger. */
export const hasSnapshots = (scope: ScopeEntry | null): boolean =>
  scope?.phase === 'open' && (scope.kind === 'cluster' || scope.kind === 'lab');

/** The app's actions on files, for those that the scope in view allows. */
export function fileDeeds(scope: ScopeEntry | null): Deeds {
  const dialogs = useDialogs();
  return {
    'file.import': { icon: Upload, select: () => importSnapshot() },
    'file.compare': {
      icon: GitCompareArrows,
      select: async () => dialogs.open((await import('./CompareDialog.vue')).default, {}),
    },
    ...(scope &&
      hasSnapshots(scope) && {
        'file.export': {
          icon: Download,
          select: async () => dialogs.open((await import('./ExportSnapshotDialog.vue')).default, { scope }),
        },
        'file.report': { icon: FileText, select: () => exportReport(scope) },
      }),
    ...(scope?.kind === 'cluster' && {
      'file.checkpoints': {
        icon: Bookmark,
        select: async () => dialogs.open((await import('./CheckpointsDialog.vue')).default, {}),
      },
    }),
  };
}
