import type { TopicPartition } from '../../../shared/cluster/groups.ts';

export interface PartitionsOfTopic {
  readonly topic: string;
  readonly partitions: readonly number[];
}

export function flatten(topics: readonly PartitionsOfTopic[]): TopicPartition[] {
  return topics.flatMap(({ topic, partitions }) => partitions.map((partition) => ({ topic, partition })));
}

/** Each partition once. */
export function gather(partitions: readonly TopicPartition[]): PartitionsOfTopic[] {
  return [...Map.groupBy(partitions, ({ topic }) => topic)].map(([topic, ofTopic]) => ({
    topic,
    partitions: [...new Set(ofTopic.map(({ partition }) => partition))],
  }));
}
