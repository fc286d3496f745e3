import type { Stake } from '../../shared/ledger/findings.ts';
import type { WorldState } from '../../shared/state.ts';
import type { TopicPartition } from '../../shared/topic-partition.ts';

/** How far a group is in one partition. Each offset is that of the next record; null is not known. */
export interface GroupMarks {
  group: string;
  committed: number | null;
  processed: number | null;
  fetched: number | null;
  stakes: readonly Stake[];
  /** Of outside consumers, only the commits can be seen. */
  isOutside: boolean;
  /** Its coordinator says so. With the coordinator down, `committed` is null too. */
  isUncommitted: boolean;
  isBeingRead: boolean;
}

const isAt = (place: TopicPartition) => (other: TopicPartition) =>
  other.topic === place.topic && other.partition === place.partition;

export function marksOf(world: WorldState, group: string, place: TopicPartition): GroupMarks {
  const status = world.groups.find(({ groupId }) => groupId === group);
  const { committed = null, stakes = [] } = status?.lag.find(isAt(place)) ?? {};
  const consumers = world.consumers.filter(({ spec }) => spec.group === group);
  const owner = consumers.find(({ assignment }) => assignment.some(isAt(place)));
  // A consumer that is down still tells where it got to. The partition's owner has the last word.
  const furthest = consumers
    .flatMap(({ progress }) => progress.filter(isAt(place)))
    .sort((a, b) => (b.processed ?? 0) - (a.processed ?? 0))[0];
  const { processed = null, fetched = null } = owner?.progress.find(isAt(place)) ?? furthest ?? {};
  return {
    group,
    committed,
    processed,
    fetched,
    stakes,
    isOutside: consumers.length === 0,
    isUncommitted: status !== undefined && committed === null,
    isBeingRead: owner !== undefined,
  };
}

export function groupsReading({ groups, consumers }: WorldState, topic: string): string[] {
  const known = groups
    .filter(({ lag }) => lag.some((each) => each.topic === topic))
    .map(({ groupId }) => groupId);
  const own = consumers
    .filter(({ spec }) => spec.group && spec.topics.includes(topic))
    .map(({ spec }) => spec.group);
  return [...new Set([...known, ...own])].sort();
}
