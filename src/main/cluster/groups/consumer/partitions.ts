import { partitionKey, type PartitionKey } from '../../../../shared/topic-partition.ts';

/** Partitions, each with the member epoch at which its holder was given it (KIP-1251). */
export type Holdings = ReadonlyMap<PartitionKey, number>;

export interface TopicPartitions {
  readonly topicId: string;
  readonly partitions: readonly number[];
}

export function topicIdOf(key: PartitionKey): string {
  return key.slice(0, key.lastIndexOf(':'));
}

function partitionOf(key: PartitionKey): number {
  return Number(key.slice(key.lastIndexOf(':') + 1));
}

export function toKeys(topics: readonly TopicPartitions[]): PartitionKey[] {
  return topics.flatMap(({ topicId, partitions }) => partitions.map((index) => partitionKey(topicId, index)));
}

export function byTopicId(keys: Iterable<PartitionKey>): TopicPartitions[] {
  return [...Map.groupBy(keys, topicIdOf)].map(([topicId, ofTopic]) => ({
    topicId,
    partitions: ofTopic.map(partitionOf).sort((a, b) => a - b),
  }));
}

export function sameKeys<K>(a: ReadonlySet<K> | ReadonlyMap<K, unknown>, b: typeof a): boolean {
  return a === b || (a.size === b.size && [...a.keys()].every((key) => b.has(key)));
}
