import { ArrowRightLeft, Copy, Crown, Eraser, Plus, Trash2, TriangleAlert } from '@lucide/vue';
import type { PartitionStatus, TopicStatus } from '../../shared/cluster/status.ts';
import { topicOrPartitionName } from '../partitions/names.ts';
import { recordFileItems } from '../record-files/menu.ts';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { t } from './action-words.ts';
import AddPartitionsDialog from './AddPartitionsDialog.vue';
import DeleteRecordsDialog from './DeleteRecordsDialog.vue';
import ReassignDialog from './ReassignDialog.vue';
import ReplicationFactorDialog from './ReplicationFactorDialog.vue';

function electionItems(topic: string, partition?: number): MenuItem[] {
  const dialogs = useDialogs();
  const elect = (election: 'preferred' | 'unclean') => ({
    title: t[election].title(topicOrPartitionName(topic, partition)),
    description: t[election].description,
    submitLabel: t.elect,
    submit: () => useWorkbench().run({ type: 'topic.elect', topic, partition, election }),
  });
  return [
    { label: t.preferred.item, icon: Crown, select: () => dialogs.open(UiDialog, elect('preferred')) },
    { label: t.unclean.item, icon: TriangleAlert, select: () => dialogs.confirm(elect('unclean')) },
  ];
}

function deleteRecordsItem(topic: string, partition?: number): MenuItem {
  const select = (): void => useDialogs().open(DeleteRecordsDialog, { topic, partition });
  return { label: t.deleteRecords.item, icon: Eraser, danger: true, select };
}

export function topicMenu(topic: TopicStatus): MenuItem[][] {
  const dialogs = useDialogs();
  const remove = (): void =>
    dialogs.confirm({
      title: t.remove.title(topic.name),
      description: t.remove.description(topic.partitions.length),
      submitLabel: t.remove.submit,
      submit: () => useWorkbench().run({ type: 'topic.delete', topic: topic.name }),
    });
  return [
    [
      { label: t.addPartitions.item, icon: Plus, select: () => dialogs.open(AddPartitionsDialog, { topic }) },
      { label: t.factor.item, icon: Copy, select: () => dialogs.open(ReplicationFactorDialog, { topic }) },
    ],
    recordFileItems(topic),
    electionItems(topic.name),
    [deleteRecordsItem(topic.name), { label: t.remove.item, icon: Trash2, danger: true, select: remove }],
  ];
}

export function partitionMenu(topic: string, partition: PartitionStatus): MenuItem[][] {
  const reassign = (): void => useDialogs().open(ReassignDialog, { topic, partition });
  return [
    [{ label: t.reassign.item, icon: ArrowRightLeft, select: reassign }],
    electionItems(topic, partition.partition),
    [deleteRecordsItem(topic, partition.partition)],
  ];
}
