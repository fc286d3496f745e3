import { compareText, partitionName, without, type TopicPartition } from '../../../shared/topic-partition.ts';
import { allPartitions, type Assignor, type Subscriber } from './assignor.ts';

interface Hand {
  readonly memberId: string;
  readonly topics: ReadonlySet<string>;
  /** Those that the member had before come first, so they are the last to move. */
  readonly partitions: TopicPartition[];
}

/** Balances first, and within that leaves each partition with its owner (KIP-54). */
export const assignSticky: Assignor = (members, partitionCounts) => {
  const partitions = allPartitions(partitionCounts);
  const hands = handsBefore(members, partitions);
  const readerCounts = new Map(
    partitionCounts.keys().map((topic) => [topic, hands.filter(({ topics }) => topics.has(topic)).length]),
  );
  if (readerCounts.values().every((count) => count === hands.length))
    trimToFairShares(hands, partitions.length);

  // A topic with few readers leaves the least choice, so it is dealt first.
  const readersOf = ({ topic }: TopicPartition): number => readerCounts.get(topic) ?? 0;
  const free = without(
    partitions,
    hands.flatMap((hand) => hand.partitions),
  );
  for (const partition of free.sort((a, b) => readersOf(a) - readersOf(b)))
    lightestReader(hands, partition)?.partitions.push(partition);
  while (hands.some((hand) => shedOne(hand, hands)));

  return new Map(hands.map((hand) => [hand.memberId, hand.partitions]));
};

/** The same goal in two rounds: a partition that changes hands goes to nobody until it is given up (KIP-429). */
export const assignCooperativeSticky: Assignor = (members, partitionCounts) => {
  const assignment = assignSticky(members, partitionCounts);
  const givenUp = members.flatMap(({ memberId, owned }) => without(owned, assignment.get(memberId) ?? []));
  for (const { memberId, owned } of members) {
    const withheld = without(givenUp, owned);
    assignment.set(memberId, without(assignment.get(memberId) ?? [], withheld));
  }
  return assignment;
};

/** Of two claims to a partition the later generation wins, and in a tie neither does. */
function handsBefore(members: readonly Subscriber[], partitions: readonly TopicPartition[]): Hand[] {
  const claims = new Map<string, { generation: number; memberId: string | undefined }>();
  for (const { memberId, owned, generation } of members)
    for (const name of owned.map(partitionName)) {
      const rival = claims.get(name);
      if (!rival || rival.generation < generation) claims.set(name, { generation, memberId });
      else if (rival.generation === generation) rival.memberId = undefined;
    }
  // Low partitions first, so that trimming leaves a member something of each topic.
  const byOwner = Map.groupBy(
    partitions.toSorted((a, b) => a.partition - b.partition),
    (partition) => claims.get(partitionName(partition))?.memberId,
  );
  return members
    .map(({ memberId, topics }) => ({
      memberId,
      topics: new Set(topics),
      partitions: (byOwner.get(memberId) ?? []).filter(({ topic }) => topics.includes(topic)),
    }))
    .sort((a, b) => compareText(a.memberId, b.memberId));
}

function trimToFairShares(hands: readonly Hand[], total: number): void {
  const share = Math.floor(total / hands.length);
  let spare = total % hands.length;
  for (const { partitions } of hands)
    if (partitions.length > share) partitions.length = spare-- > 0 ? share + 1 : share;
}

function lightestReader(hands: readonly Hand[], { topic }: TopicPartition): Hand | undefined {
  let lightest: Hand | undefined;
  for (const hand of hands)
    if (hand.topics.has(topic) && hand.partitions.length < (lightest?.partitions.length ?? Infinity))
      lightest = hand;
  return lightest;
}

/** Moves one partition to a member that holds at least two fewer, and says whether it could. */
function shedOne({ partitions }: Hand, hands: readonly Hand[]): boolean {
  for (const partition of partitions.toReversed()) {
    const taker = lightestReader(hands, partition);
    if (!taker || taker.partitions.length + 1 >= partitions.length) continue;
    taker.partitions.push(...partitions.splice(partitions.indexOf(partition), 1));
    return true;
  }
  return false;
}
