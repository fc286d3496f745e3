import {
  flatten,
  partitionKey,
  type PartitionKey,
  type PartitionsOfTopic,
} from '../../../../shared/topic-partition.ts';
import {
  ConsumerProtocolAssignment,
  type ConsumerProtocolSubscription,
} from '../../../protocol/consumer-protocol.ts';
import type { MetadataImage } from '../../metadata/image.ts';
import type { ClassicMember, Protocols } from '../classic/roster.ts';
import type { ConsumerGroup } from './group.ts';
import type { Member, Profile } from './state.ts';

// Between the bytes that classic consumers exchange and the state of a KIP-848 group.

type Subscription = ReturnType<typeof ConsumerProtocolSubscription.decode>;

export const protocolsOf = ({ profile }: Member): Protocols =>
  profile.classicMemberMetadata?.supportedProtocols ?? [];

/** The first of the protocols that all of the members support. A KIP-848 member supports none. */
export function firstSupported(protocols: Protocols, members: readonly Member[]): string | undefined {
  const supported = members.map((member) => new Set(protocolsOf(member).map(({ name }) => name)));
  return protocols.find(({ name }) => supported.every((names) => names.has(name)))?.name;
}

export function keysOf(topics: readonly PartitionsOfTopic[], metadata: MetadataImage): PartitionKey[] {
  return flatten(topics).flatMap(({ topic, partition }) => {
    const topicId = metadata.topics.get(topic)?.id;
    return topicId === undefined ? [] : [partitionKey(topicId, partition)];
  });
}

export function classicProfile(
  member: Omit<ClassicMember, 'assignment'>,
  subscription: Subscription,
): Profile {
  const { instanceId, clientId, clientHost, rebalanceTimeoutMs, sessionTimeoutMs, protocols } = member;
  return {
    instanceId,
    rackId: subscription.rackId || null,
    clientId,
    clientHost,
    subscribedTopicNames: subscription.topics,
    subscribedTopicRegex: '',
    rebalanceTimeoutMs,
    serverAssignor: null,
    classicMemberMetadata: { sessionTimeoutMs, supportedProtocols: protocols },
  };
}

/** In the version that the member's own subscription has. */
export function encodeAssignment(group: ConsumerGroup, member: Member, keys: Iterable<PartitionKey>): Buffer {
  const version = protocolsOf(member)[0]?.metadata.readInt16BE() ?? 0;
  const assignment = { assignedPartitions: group.named(keys) };
  return ConsumerProtocolAssignment.encode(
    assignment,
    Math.min(version, ConsumerProtocolAssignment.maxVersion),
  );
}
