import { compareText, type TopicPartition } from '../../../shared/topic-partition.ts';

/** A member of a classic group, as its leader sees it. */
export interface Subscriber {
  readonly memberId: string;
  readonly instanceId: string | null;
  readonly topics: readonly string[];
  /** What it held in `generation`. */
  readonly owned: readonly TopicPartition[];
  readonly generation: number;
}

/** Partitions by member id, with an entry for every member. */
export type Assignment = Map<string, TopicPartition[]>;

/** `partitionCounts` holds the subscribed topics that exist. */
export type Assignor = (
  members: readonly Subscriber[],
  partitionCounts: ReadonlyMap<string, number>,
) => Assignment;

/** Static members come first, by instance id, so that their order outlives their member ids (KIP-345). */
export function inMemberOrder(members: readonly Subscriber[]): Subscriber[] {
  return members.toSorted(
    (a, b) =>
      Number(a.instanceId === null) - Number(b.instanceId === null) ||
      compareText(a.instanceId ?? a.memberId, b.instanceId ?? b.memberId),
  );
}

export function emptyAssignment(members: readonly Subscriber[]): Assignment {
  return new Map(members.map(({ memberId }) => [memberId, []]));
}

export function partitionsOf(topic: string, count: number): TopicPartition[] {
  return Array.from({ length: count }, (_, partition) => ({ topic, partition }));
}

export function allPartitions(partitionCounts: ReadonlyMap<string, number>): TopicPartition[] {
  return [...partitionCounts]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([topic, count]) => partitionsOf(topic, count));
}
