import type { PartitionStatus, TopicStatus } from '../../shared/cluster/status.ts';
import type { Tone } from '../ui/tone.ts';
import type { Stat } from '../ui/UiStats.vue';
import { t } from './words.ts';

export interface Trouble {
  label: string;
  meaning: string;
  tone: Tone;
  holds(partition: PartitionStatus, topic: TopicStatus): boolean;
}

/** Kafka's own three alarms, the mildest first. A partition can raise several. */
const troubles = (): Trouble[] => [
  {
    ...t.troubles.underReplicated,
    tone: 'warn',
    holds: ({ isr, replicas, addingReplicas }) => isr.length < replicas.length - addingReplicas.length,
  },
  {
    ...t.troubles.underMinIsr,
    tone: 'bad',
    holds: ({ isr, replicas }, topic) => isr.length < Math.min(topic.minInsyncReplicas, replicas.length),
  },
  { ...t.troubles.offline, tone: 'bad', holds: ({ leader }) => leader === -1 },
];

export function worstTrouble(topic: TopicStatus, partitions = topic.partitions): Trouble | undefined {
  return troubles().findLast(({ holds }) => partitions.some((partition) => holds(partition, topic)));
}

export function healthStats(topics: readonly TopicStatus[]): Stat[] {
  const count = (holds: Trouble['holds']): number =>
    topics.reduce((sum, topic) => sum + topic.partitions.filter((each) => holds(each, topic)).length, 0);
  return [
    { label: t.partitions, value: count(() => true) },
    ...troubles().map(({ holds, ...stat }) => ({ ...stat, value: count(holds) })),
  ];
}
