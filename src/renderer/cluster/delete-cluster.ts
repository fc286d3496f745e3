import { useDialogs } from '../ui/dialogs.ts';
import { useWorkbench } from '../workbench/store.ts';

export function confirmDeleteCluster(): void {
  useDialogs().confirm({
    title: 'Delete the cluster?',
    description: 'Its topics and records, its producers and consumers, and the ledger are deleted for good.',
    submitLabel: 'Delete',
    submit: () => useWorkbench().call('deleteCluster', {}),
  });
}
