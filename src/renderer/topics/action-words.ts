import { defineWords } from '../../shared/words.ts';
import { translated } from '../language.ts';
import { formatCount, formatList, plural } from '../ui/format.ts';

/** Of the menus that change a topic, and of their dialogs. */
export const t = translated(
  defineWords(
    {
      create: {
        submit: 'Create topic',
        nameHint: 'Letters, digits, dots, dashes and underscores.',
        ofBrokers: (count: number) => `Of ${plural(count, 'broker')}.`,
      },
      addPartitions: {
        item: 'Add partitions…',
        title: (topic: string) => `Add partitions to ${topic}`,
        submit: 'Add partitions',
        total: 'New total',
        now: (count: number) => `It has ${formatCount(count)} now.`,
        warning:
          "Keys are hashed over the new count, so a key's next record can overtake its earlier ones. Partitions cannot be taken away again.",
      },
      factor: {
        item: 'Change replication factor…',
        title: (topic: string) => `Change the replication factor of ${topic}`,
        description:
          'Every partition is reassigned, moving as little as it can and spanning as many racks as it can.',
        label: 'Replication factor',
        minIsr: (count: number) => `min.insync.replicas is ${count}.`,
      },
      reassign: {
        item: 'Reassign…',
        title: (name: string) => `Reassign ${name}`,
        description: 'New replicas copy the log and join the ISR. Only then are the old ones deleted.',
        submit: 'Reassign',
        preferred: 'Preferred leader',
        moves: (added: number[], size: string) => `${size} will be copied to broker ${formatList(added)}.`,
        oneRack: 'All its replicas would be in one rack, and go down with it.',
      },
      elect: 'Elect',
      preferred: {
        item: 'Preferred election…',
        title: (name: string) => `Hold a preferred election for ${name}?`,
        description: 'Leadership goes back to the first assigned replica, if that is in sync.',
      },
      unclean: {
        item: 'Unclean election…',
        title: (name: string) => `Hold an unclean election for ${name}?`,
        description:
          'Where there is no leader, a replica that is out of sync takes over. The records that it lacks are lost.',
      },
      deleteRecords: {
        item: 'Delete records…',
        title: (name: string) => `Delete records of ${name}?`,
        description:
          'The log start moves up, and what lies below it is gone for good. No offset is used again.',
        before: 'Before offset',
        beforeHint: (end: number | undefined) =>
          `The high watermark is ${formatCount(end)}. Give that to delete everything.`,
        everything: 'Every partition is emptied, up to its high watermark.',
        submit: 'Delete records',
      },
      remove: {
        item: 'Delete…',
        title: (topic: string) => `Delete ${topic}?`,
        description: (partitions: number) =>
          `The records in its ${plural(partitions, 'partition')} are deleted for good. While auto.create.topics.enable is on, a client that still uses it creates it anew.`,
        submit: 'Delete',
      },
    },
    {
      create: {
        submit: '创建主题',
        nameHint: '可用字母、数字、点、连字符和下划线。',
        ofBrokers: (count) => `共有 ${count} 个 Broker。`,
      },
      addPartitions: {
        item: '增加分区…',
        title: (topic) => `为 ${topic} 增加分区`,
        submit: '增加分区',
        total: '新的分区总数',
        now: (count) => `现有 ${formatCount(count)} 个。`,
        warning: '键会按新的分区数重新哈希，因此同一个键的新消息可能先于旧消息被读到。分区增加后无法再减少。',
      },
      factor: {
        item: '修改副本因子…',
        title: (topic) => `修改 ${topic} 的副本因子`,
        description: '每个分区都会重新分配：尽量少迁移数据，并尽量跨更多机架。',
        label: '副本因子',
        minIsr: (count) => `min.insync.replicas 为 ${count}。`,
      },
      reassign: {
        item: '重新分配…',
        title: (name) => `重新分配 ${name}`,
        description: '新副本先复制日志并加入 ISR，之后才会删除旧副本。',
        submit: '重新分配',
        preferred: '首选 Leader',
        moves: (added, size) => `将向 Broker ${formatList(added)} 复制 ${size}。`,
        oneRack: '所有副本都将位于同一机架，会随该机架一起失效。',
      },
      elect: '选举',
      preferred: {
        item: '首选 Leader 选举…',
        title: (name) => `为 ${name} 进行首选 Leader 选举？`,
        description: '如果分配列表中的第一个副本已同步，它将重新成为 Leader。',
      },
      unclean: {
        item: 'Unclean 选举…',
        title: (name) => `为 ${name} 进行 Unclean 选举？`,
        description: '在没有 Leader 的分区，由未同步的副本接任。它缺少的消息将会丢失。',
      },
      deleteRecords: {
        item: '删除消息…',
        title: (name) => `删除 ${name} 的消息？`,
        description: '日志起点将前移，其之前的消息会被永久删除。偏移量不会被重新使用。',
        before: '删除此偏移量之前的消息',
        beforeHint: (end) => `高水位为 ${formatCount(end)}，填入该值即删除全部消息。`,
        everything: '每个分区中高水位之前的消息都将被清空。',
        submit: '删除消息',
      },
      remove: {
        item: '删除…',
        title: (topic) => `删除 ${topic}？`,
        description: (partitions) =>
          `其 ${formatCount(partitions)} 个分区中的消息将被永久删除。若 auto.create.topics.enable 处于开启状态，仍在使用它的客户端会重新创建它。`,
        submit: '删除',
      },
    },
  ),
);
