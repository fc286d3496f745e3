import type { PartitionStatus, TopicStatus } from '../../shared/cluster/status.ts';
import type { Tone } from '../ui/tone.ts';
import type { Stat } from '../ui/UiStats.vue';

export interface Trouble {
  label: string;
  meaning: string;
  tone: Tone;
  holds(partition: PartitionStatus, topic: TopicStatus): boolean;
}

/** Kafka's own three alarms, the mildest first. A partition can raise several. */
const TROUBLES: readonly Trouble[] = [
  {
    label: 'Under-replicated',
    meaning: 'A replica is out of the ISR.',
    tone: 'warn',
    holds: ({ isr, replicas, addingReplicas }) => isr.length < replicas.length - addingReplicas.length,
  },
  {
    label: 'Under min ISR',
    meaning: 'Writes with acks=all are refused, and the high watermark stands still.',
    tone: 'bad',
    holds: ({ isr, replicas }, topic) => isr.length < Math.min(topic.minInsyncReplicas, replicas.length),
  },
  {
    label: 'Offline',
    meaning: 'There is no leader, so nothing is read or written.',
    tone: 'bad',
    holds: ({ leader }) => leader === -1,
  },
];

export function worstTrouble(topic: TopicStatus, partitions = topic.partitions): Trouble | undefined {
  return TROUBLES.findLast(({ holds }) => partitions.some((partition) => holds(partition, topic)));
}

export function healthStats(topics: readonly TopicStatus[]): Stat[] {
  const count = (holds: Trouble['holds']): number =>
    topics.reduce((sum, topic) => sum + topic.partitions.filter((each) => holds(each, topic)).length, 0);
  return [
    { label: 'Partitions', value: count(() => true) },
    ...TROUBLES.map(({ holds, ...stat }) => ({ ...stat, value: count(holds) })),
  ];
}
