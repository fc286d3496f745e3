import { compareText, partitionKey, type PartitionKey } from '../../../../shared/topic-partition.ts';
import type { Topic } from '../../metadata/image.ts';
import { topicIdOf } from './partitions.ts';

interface Subscriber {
  readonly memberId: string;
  readonly instanceId: string | null;
  readonly topicIds: ReadonlySet<string>;
  /** Its target assignment so far. */
  readonly previous: ReadonlySet<PartitionKey>;
}

/** Gives each partition of the topics to one of their subscribers. The result is by member id. */
export type Assignor = (
  members: readonly Subscriber[],
  topics: readonly Topic[],
) => Map<string, PartitionKey[]>;

const partitionsOf = (topic: Topic): PartitionKey[] =>
  topic.partitions.map((_, index) => partitionKey(topic.id, index));

/** Static members come first, by instance id, so that a restart leaves each with its range. */
function rangeOrder(a: Subscriber, b: Subscriber): number {
  const dynamicLast = Number(a.instanceId === null) - Number(b.instanceId === null);
  return dynamicLast || compareText(a.instanceId ?? a.memberId, b.instanceId ?? b.memberId);
}

/** Cuts each topic into runs, so that topics of one size stay co-partitioned. */
export const range: Assignor = (members, topics) => {
  const sorted = members.toSorted(rangeOrder);
  const assignment = new Map(sorted.map(({ memberId }): [string, PartitionKey[]] => [memberId, []]));
  for (const topic of topics) {
    const subscribers = sorted.filter(({ topicIds }) => topicIds.has(topic.id));
    const rest = partitionsOf(topic);
    for (const [index, { memberId }] of subscribers.entries()) {
      const quota = Math.ceil(rest.length / (subscribers.length - index));
      assignment.get(memberId)?.push(...rest.splice(0, quota));
    }
  }
  return assignment;
};

interface Share {
  readonly member: Subscriber;
  readonly held: PartitionKey[];
}

/** Evens out the members' loads, moving as few partitions as it can. */
export const uniform: Assignor = (members, topics) => {
  const shares = members.map((member) => ({
    member,
    held: [...member.previous].filter((key) => member.topicIds.has(topicIdOf(key))),
  }));
  const taken = new Set(shares.flatMap(({ held }) => held));
  const offers = topics.map((topic) => ({
    free: partitionsOf(topic).filter((key) => !taken.has(key)),
    takers: shares.filter(({ member }) => member.topicIds.has(topic.id)),
  }));
  // Topics with few subscribers go first, while those still have room.
  for (const { free, takers } of offers.sort((a, b) => a.takers.length - b.takers.length))
    for (const key of free) lightest(takers, Infinity)?.held.push(key);
  while (relieveHeaviest(shares));
  return new Map(shares.map(({ member, held }) => [member.memberId, held]));
};

function lightest(shares: readonly Share[], below: number, fits?: (share: Share) => boolean) {
  let best: Share | undefined;
  for (const share of shares)
    if (share.held.length < (best?.held.length ?? below) && (fits?.(share) ?? true)) best = share;
  return best;
}

/** Hands partitions down, always from the fullest member that can give one. Says whether any moved. */
function relieveHeaviest(shares: readonly Share[]): boolean {
  const donors = new Set(shares);
  let moved = false;
  while (donors.size > 0) {
    const donor = [...donors].reduce((a, b) => (b.held.length > a.held.length ? b : a));
    const giftFor = ({ member }: Share): number =>
      donor.held.findLastIndex((key) => member.topicIds.has(topicIdOf(key)));
    const receiver = lightest(shares, donor.held.length - 1, (share) => giftFor(share) >= 0);
    if (receiver) {
      receiver.held.push(...donor.held.splice(giftFor(receiver), 1));
      moved = true;
    } else donors.delete(donor);
  }
  return moved;
}
