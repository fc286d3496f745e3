export interface TopicPartition {
  readonly topic: string;
  readonly partition: number;
}

/** As in a commit, the offset is that of the next record to read. */
export interface PartitionOffset extends TopicPartition {
  readonly offset: number;
  /** The epoch of the record before it, by which a later reader detects truncation. */
  readonly leaderEpoch?: number;
  readonly metadata?: string;
}

/** Kafka's spelling, such as `orders-0`, which also serves as a key in maps. */
export function partitionName({ topic, partition }: TopicPartition): string {
  return `${topic}-${partition}`;
}

/** A key that tells a topic from an earlier one of the same name. */
export type PartitionKey = `${string}:${number}`;

export function partitionKey(topicId: string, partition: number): PartitionKey {
  return `${topicId}:${partition}`;
}

/** By code unit, as Java sorts strings, and the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function comparePartitions(a: TopicPartition, b: TopicPartition): number {
  return compareText(a.topic, b.topic) || a.partition - b.partition;
}

/** The partitions of the first list that the second lacks. */
export function without<T extends TopicPartition>(
  partitions: readonly T[],
  others: readonly TopicPartition[],
): T[] {
  const names = new Set(others.map(partitionName));
  return partitions.filter((partition) => !names.has(partitionName(partition)));
}

/** Nests partitions under their topics, as nearly every request does. */
export function byTopic<T extends TopicPartition, Entry>(
  items: readonly T[],
  toEntry: (item: T) => Entry,
): { name: string; partitions: Entry[] }[] {
  return Array.from(
    Map.groupBy(items, ({ topic }) => topic),
    ([name, group]) => ({ name, partitions: group.map(toEntry) }),
  );
}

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
