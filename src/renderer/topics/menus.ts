import { ArrowRightLeft, Copy, Crown, Plus, Trash2, TriangleAlert } from '@lucide/vue';
import type { PartitionStatus, TopicStatus } from '../../shared/cluster/status.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { plural } from '../ui/format.ts';
import type { MenuItem } from '../ui/menu.ts';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import AddPartitionsDialog from './AddPartitionsDialog.vue';
import ReassignDialog from './ReassignDialog.vue';
import ReplicationFactorDialog from './ReplicationFactorDialog.vue';

function electionItems(topic: string, partition?: number): MenuItem[] {
  const dialogs = useDialogs();
  const subject = partition === undefined ? topic : `${topic}-${partition}`;
  const elect = (election: 'preferred' | 'unclean') => ({
    submitLabel: 'Elect',
    submit: () => useWorkbench().run({ type: 'topic.elect', topic, partition, election }),
  });
  return [
    {
      label: 'Preferred election…',
      icon: Crown,
      select: () =>
        dialogs.open(UiDialog, {
          title: `Hold a preferred election for ${subject}?`,
          description: 'Leadership goes back to the first assigned replica, if that is in sync.',
          ...elect('preferred'),
        }),
    },
    {
      label: 'Unclean election…',
      icon: TriangleAlert,
      select: () =>
        dialogs.confirm({
          title: `Hold an unclean election for ${subject}?`,
          description:
            'Where there is no leader, a replica that is out of sync takes over. The records that it lacks are lost.',
          ...elect('unclean'),
        }),
    },
  ];
}

export function topicMenu(topic: TopicStatus): MenuItem[][] {
  const dialogs = useDialogs();
  const remove = (): void =>
    dialogs.confirm({
      title: `Delete ${topic.name}?`,
      description: `The records in its ${plural(topic.partitions.length, 'partition')} are deleted for good. While auto.create.topics.enable is on, a client that still uses it creates it anew.`,
      submitLabel: 'Delete',
      submit: () => useWorkbench().run({ type: 'topic.delete', topic: topic.name }),
    });
  return [
    [
      { label: 'Add partitions…', icon: Plus, select: () => dialogs.open(AddPartitionsDialog, { topic }) },
      {
        label: 'Change replication factor…',
        icon: Copy,
        select: () => dialogs.open(ReplicationFactorDialog, { topic }),
      },
    ],
    electionItems(topic.name),
    [{ label: 'Delete…', icon: Trash2, danger: true, select: remove }],
  ];
}

export function partitionMenu(topic: string, partition: PartitionStatus): MenuItem[][] {
  const reassign = (): void => useDialogs().open(ReassignDialog, { topic, partition });
  return [
    [{ label: 'Reassign…', icon: ArrowRightLeft, select: reassign }],
    electionItems(topic, partition.partition),
  ];
}
