import { defineWords } from '../words.ts';

/** Something that a mirror or a copy does not carry over as it is. `subject` names a topic, a partition or a group. */
export interface Omission {
  reason: keyof (typeof OMISSION_WORDS)['en'];
  subject: string;
  detail?: string;
}

type Line = (subject: string, detail: string) => string;

const lines = <Reason extends string>(table: Record<Reason, Line>): Record<Reason, Line> => table;

export const OMISSION_WORDS = defineWords(
  lines({
    loop: (topic) => `${topic} is left out: it came from the target, and would go round in a loop.`,
    refused: (subject, cause) => `${subject} is left out. ${cause}`,
    hasRecords: (topic) => `${topic} is left out: it has records on the target already.`,
    fewerPartitions: (topic) => `${topic} is left out: on the target it has records, in fewer partitions.`,
    wouldDelete: (topic, setting) =>
      `${topic} is left out: on the target it has ${setting}, which could delete the copied records.`,
    keptForever: (topic) =>
      `${topic} gets retention.ms=-1, since its own retention would soon delete its oldest records.`,
    keptLonger: (topic) =>
      `${topic} has a longer retention.ms for now, so that its oldest records do not go before the source's do.`,
    rewound: (partition, offset) =>
      `${partition} was read again from offset ${offset}: the source or the target had lost what was copied from there on.`,
    ownSettings: (topic) => `${topic} is on the target already, and keeps the settings that it has there.`,
    setting: (topic, name) => `The setting ${name} of ${topic} is left out: it does not fit the target.`,
    ownRecords: (topic, name) =>
      `The setting ${name} of ${topic} is left out: it could delete records that the target had already.`,
    capped: (topic, value) => `${topic} gets ${value}, since the target has fewer brokers.`,
    openTransaction: (topic) => `The end of ${topic} is left out: it lies behind an open transaction.`,
    expired: (topic) => `Part of ${topic} is left out: the source deleted it during the copy.`,
    activeGroup: (group) => `The offsets of the group ${group} are left out: it has members on the target.`,
    appendedGroup: (group, topic) =>
      `The offsets of the group ${group} in ${topic} are left out: they would skip the target's own records.`,
  }),
  {
    loop: (topic) => `已略过 ${topic}：它来自目标集群，再复制回去会形成循环。`,
    refused: (subject, cause) => `已略过 ${subject}。${cause}`,
    hasRecords: (topic) => `已略过 ${topic}：它在目标集群上已有消息。`,
    fewerPartitions: (topic) => `已略过 ${topic}：它在目标集群上已有消息，且分区更少。`,
    wouldDelete: (topic, setting) =>
      `已略过 ${topic}：它在目标集群上的配置为 ${setting}，可能删除复制过去的消息。`,
    keptForever: (topic) => `${topic} 改用 retention.ms=-1，否则按原有的保留时间，最早的消息很快会被删除。`,
    keptLonger: (topic) =>
      `源集群上还有按原有保留时间很快会被删除的消息，在此期间 ${topic} 改用更长的 retention.ms。`,
    rewound: (partition, offset) =>
      `已从偏移量 ${offset} 起重新读取 ${partition}：源集群或目标集群丢失了从该处起复制过的消息。`,
    ownSettings: (topic) => `目标集群上已有 ${topic}，其配置保持不变。`,
    setting: (topic, name) => `已略过 ${topic} 的配置 ${name}：它不适用于目标集群。`,
    ownRecords: (topic, name) => `已略过 ${topic} 的配置 ${name}：它可能删除目标集群原有的消息。`,
    capped: (topic, value) => `目标集群的 Broker 较少，${topic} 改用 ${value}。`,
    openTransaction: (topic) => `已略过 ${topic} 的末尾部分：它位于一个未结束的事务之后。`,
    expired: (topic) => `已略过 ${topic} 的一部分：源集群在复制期间删除了它。`,
    activeGroup: (group) => `已略过消费者组 ${group} 的偏移量：它在目标集群上仍有成员。`,
    appendedGroup: (group, topic) =>
      `已略过消费者组 ${group} 在 ${topic} 上的偏移量：否则会跳过目标集群原有的消息。`,
  },
);
