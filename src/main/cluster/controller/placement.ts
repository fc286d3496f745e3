import { compareText } from '../../../shared/topic-partition.ts';
import type { Random } from '../../runtime/random.ts';
import type { BrokerRegistration } from '../../storage/metadata-records.ts';

type Candidate = Pick<BrokerRegistration, 'id' | 'rack' | 'fenced'>;

const rotated = <T>(items: readonly T[], by: number): T[] => {
  const start = by % items.length;
  return [...items.slice(start), ...items.slice(0, start)];
};

/**
 * Stripes replicas as Kafka does: round the racks, then round the brokers of each rack, unfenced first.
 * A partition spans min(replicas, racks) racks, and its first replica is unfenced.
 * Needs an unfenced broker, and no more replicas than brokers.
 */
export function placeReplicas(
  brokers: readonly Candidate[],
  partitionCount: number,
  replicationFactor: number,
  random: Random,
): number[][] {
  const tallies = random.shuffled(brokers).map((broker) => ({ ...broker, leads: 0, follows: 0 }));
  const racks = [...Map.groupBy(tallies, (broker) => broker.rack)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, members]) => members);
  const leadingRacks = racks.filter((members) => members.some((broker) => !broker.fenced));
  const start = random.below(leadingRacks.length);
  return Array.from({ length: partitionCount }, (_, partition) => {
    const leadingRack = leadingRacks[(start + partition) % leadingRacks.length] ?? [];
    const queues = rotated(racks, racks.indexOf(leadingRack)).map((members) =>
      members.toSorted(
        (a, b) =>
          Number(a.fenced) - Number(b.fenced) ||
          (members === leadingRack ? a.leads - b.leads : 0) ||
          a.follows - b.follows,
      ),
    );
    const striped = brokers.flatMap((_broker, round) => queues.flatMap((queue) => queue[round] ?? []));
    return striped.slice(0, replicationFactor).map((broker, position) => {
      if (position === 0) broker.leads++;
      else broker.follows++;
      return broker.id;
    });
  });
}
