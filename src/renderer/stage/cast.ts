import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import type { SinkStatus } from '../../shared/actors/sink.ts';
import type { WorldState } from '../../shared/state.ts';
import type { TopicPartition } from '../../shared/topic-partition.ts';
import type { OutsideClientStatus } from '../../shared/traffic.ts';

/** A group as the stage shows it. The one whose id is empty holds the readers that have none. */
export interface GroupCast {
  id: string;
  status: WorldState['groups'][number] | undefined;
  consumers: ConsumerStatus[];
  outsiders: OutsideClientStatus[];
  sink: SinkStatus | undefined;
}

const reads = ({ fetchesFrom, groups }: OutsideClientStatus): boolean =>
  fetchesFrom.length + groups.length > 0;

/** Those that produce, and those that have yet to show what they are. */
export const outsideProducers = ({ traffic }: WorldState): OutsideClientStatus[] =>
  traffic.outsideClients.filter((client) => client.producesTo.length > 0 || !reads(client));

export function groupCasts({ consumers, groups, sinks, traffic }: WorldState): GroupCast[] {
  const builtIn = Map.groupBy(consumers, ({ spec }) => spec.group);
  const memberships = traffic.outsideClients
    .filter(reads)
    .flatMap((client) => (client.groups.length > 0 ? client.groups : ['']).map((id) => ({ id, client })));
  const outside = Map.groupBy(memberships, ({ id }) => id);
  return [...new Set([...builtIn.keys(), ...outside.keys()])].map((id) => ({
    id,
    status: groups.find(({ groupId }) => groupId === id),
    consumers: builtIn.get(id) ?? [],
    outsiders: outside.get(id)?.map(({ client }) => client) ?? [],
    sink: sinks.find(({ group }) => group === id),
  }));
}

/** Such as "calls 0, 1 · payments 2". */
export function wordAssignment(assignment: readonly TopicPartition[]): string {
  return Array.from(
    Map.groupBy(assignment, ({ topic }) => topic),
    ([topic, partitions]) => {
      const numbers = partitions.map(({ partition }) => partition).sort((a, b) => a - b);
      return `${topic} ${numbers.slice(0, 12).join(', ')}${numbers.length > 12 ? '…' : ''}`;
    },
  ).join(' · ');
}
