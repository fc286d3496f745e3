import type { RebalanceProtocol } from '../../../../shared/events/coordinator.ts';
import { flatten, type TopicPartition } from '../../../../shared/topic-partition.ts';
import {
  CONSUMER_PROTOCOL_TYPE,
  ConsumerProtocolAssignment,
  ConsumerProtocolSubscription,
} from '../../../protocol/consumer-protocol.ts';
import { readEmbedded } from './embedded.ts';
import type { ClassicMember, Protocols } from './roster.ts';

/** The assignors that keep partitions through a join (KIP-429): the clients' own, and that of Kafka Streams. */
const COOPERATIVE = /^(cooperative|stream$)/;

/** A member is cooperative only if every assignor that it offers is. */
export function protocolOf(members: readonly ClassicMember[]): RebalanceProtocol {
  const offers = members.flatMap(({ protocols }) => protocols);
  return offers.every(({ name }) => COOPERATIVE.test(name)) ? 'cooperative' : 'eager';
}

export function subscriptionIn([first]: Protocols) {
  return first && readEmbedded(ConsumerProtocolSubscription, first.metadata);
}

/** What a member goes on reading while it waits for its group. */
export function keptBy(member: ClassicMember): TopicPartition[] {
  if (protocolOf([member]) === 'eager') return [];
  return flatten(subscriptionIn(member.protocols)?.ownedPartitions ?? []);
}

export function assignedTo({ assignment }: ClassicMember, protocolType: string): TopicPartition[] {
  if (protocolType !== CONSUMER_PROTOCOL_TYPE || assignment.length === 0) return [];
  return flatten(readEmbedded(ConsumerProtocolAssignment, assignment)?.assignedPartitions ?? []);
}
