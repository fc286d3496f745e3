import { RotateCw, SlidersHorizontal, Trash2, UserPlus } from '@lucide/vue';
import type { ConsumerCommand, ConsumerSpec } from '../../shared/actors/consumer.ts';
import { networkFaultItems } from '../faults/menu-items.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';
import ConsumerDialog from './ConsumerDialog.vue';

export function consumerMenu(spec: ConsumerSpec, run: (command: ConsumerCommand) => unknown): MenuItem[][] {
  const dialogs = useDialogs();
  const { name } = spec;
  const remove = (): void =>
    dialogs.confirm({
      title: `Delete ${name}?`,
      description: "It stops, and its settings are deleted. Its group's committed offsets stay.",
      submitLabel: 'Delete',
      submit: () => useWorkbench().run({ type: 'consumer.delete', name }),
    });
  return [
    [
      { label: 'Settings…', icon: SlidersHorizontal, select: () => dialogs.open(ConsumerDialog, { spec }) },
      {
        label: 'Add another to the group…',
        icon: UserPlus,
        select: () => dialogs.open(ConsumerDialog, { like: spec }),
      },
      { label: 'Restart cleanly', icon: RotateCw, select: () => run({ type: 'consumer.restart', name }) },
    ],
    networkFaultItems(name),
    [{ label: 'Delete…', icon: Trash2, danger: true, select: remove }],
  ];
}
