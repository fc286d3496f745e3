import type { PartitionKey } from '../../../../shared/topic-partition.ts';
import { CONSUMER_PROTOCOL_TYPE, ConsumerProtocolSubscription } from '../../../protocol/consumer-protocol.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import type { Task } from '../../../runtime/task.ts';
import { tryStep } from '../../coordination/errors.ts';
import { readEmbedded } from '../classic/embedded.ts';
import { needsMemberIdFirst } from '../classic/join.ts';
import { joinRefusal } from '../classic/rebalance.ts';
import {
  NO_BYTES,
  type JoinRequest,
  type JoinResponse,
  type SyncRequest,
  type SyncResponse,
} from '../classic/roster.ts';
import { checkSyncProtocol } from '../classic/sync.ts';
import type { Requester, MemberIdentity } from '../group.ts';
import { advance, arrive, checkRoom } from './advance.ts';
import { isClassic, type ConsumerGroup } from './group.ts';
import { downgradeIfAllClassic } from './migration.ts';
import type { Member } from './state.ts';
import { assignIfDue } from './target.ts';
import { classicProfile, encodeAssignment, firstSupported, keysOf, protocolsOf } from './translation.ts';

// The classic requests in a KIP-848 group. Its member epoch stands for a member's generation, no member leads,
// and each is sent through a rebalance of its own whenever it has a step to take.

export function* joinAsClassic(
  group: ConsumerGroup,
  request: JoinRequest,
  requester: Requester,
): Task<JoinResponse> {
  const { settings, random, metadata } = group.shard.host;
  const { groupInstanceId: instanceId, protocols, protocolType } = request;
  const identity = { memberId: request.memberId || random.uuid(), instanceId };
  const { memberId } = identity;
  if (settings['group.consumer.migration.policy'] === 'disabled') throw inconsistent();
  checkRoom(group, identity);
  const peers = group.members().filter(isClassic);
  if (protocolType !== CONSUMER_PROTOCOL_TYPE || firstSupported(protocols, peers) === undefined)
    throw inconsistent();
  if (needsMemberIdFirst(request, requester)) return joinRefusal(ErrorCode.MEMBER_ID_REQUIRED, memberId);
  const subscription = readEmbedded(ConsumerProtocolSubscription, protocols[0]?.metadata ?? NO_BYTES);
  if (!subscription) throw inconsistent();

  const before =
    instanceId !== null && request.memberId !== '' ? group.identify(identity) : arrive(group, identity);
  const profile = classicProfile({ ...request, ...identity, ...requester }, subscription);
  const member = advance(group, before, profile, new Set(keysOf(subscription.ownedPartitions, metadata)));
  group.excuse(member, ['join', 'sync']);
  group.expect(member, 'sync');
  const response = {
    memberId,
    generationId: member.progress.epoch,
    protocolType,
    protocolName: protocolsOf(member)[0]?.name ?? null,
    leader: '',
    members: [],
  };
  // It may have taken the place of the last KIP-848 member.
  downgradeIfAllClassic(
    group,
    group.generation,
    group.state === 'Stable' ? undefined : { kind: 'downgraded' },
  );
  return yield* group.shard.onceCommitted(response);
}

export function syncAsClassic(group: ConsumerGroup, request: SyncRequest): Task<SyncResponse> {
  const { memberId, groupInstanceId: instanceId, protocolType, protocolName } = request;
  const member = currentMember(group, { memberId, instanceId }, request.generationId);
  checkSyncProtocol(request, CONSUMER_PROTOCOL_TYPE, protocolsOf(member)[0]?.name ?? null);
  group.excuse(member, ['sync']);
  const { epoch, state, assigned } = member.progress;
  if (epoch < group.stored.assignmentEpoch && state !== 'unrevoked') {
    group.expect(member, 'join');
    throw new KafkaError(ErrorCode.REBALANCE_IN_PROGRESS);
  }
  group.keepAlive(member);
  const assignment = encodeAssignment(group, member, assigned.keys());
  return group.shard.onceCommitted({ protocolType, protocolName, assignment });
}

export function heartbeatAsClassic(
  group: ConsumerGroup,
  identity: MemberIdentity,
  generation: number,
): number {
  const member = currentMember(group, identity, generation);
  group.keepAlive(member);
  // There may be no KIP-848 member left whose heartbeat would do it.
  assignIfDue(group);
  if (!hasStepToTake(group, member)) return ErrorCode.NONE;
  group.expect(member, 'join');
  return ErrorCode.REBALANCE_IN_PROGRESS;
}

function hasStepToTake({ stored }: ConsumerGroup, { memberId, progress }: Member): boolean {
  if (progress.epoch < stored.assignmentEpoch || progress.state === 'unrevoked') return true;
  const isFree = (key: PartitionKey): boolean => !stored.isHeldByAnother(key, memberId);
  return progress.state === 'unreleased' && stored.targetOf(memberId).values().every(isFree);
}

/** This is also how an administrator removes KIP-848 members. */
export function leaveAsClassic(group: ConsumerGroup, identities: readonly MemberIdentity[]): number[] {
  const leaving = new Set<Member>();
  const errorCodes = identities.map((identity) =>
    tryStep(() => {
      const named = identity.memberId === '' ? group.stored.staticMember(identity.instanceId) : undefined;
      leaving.add(named ?? group.identify(identity));
    }),
  );
  group.expel([...leaving], 'left');
  return errorCodes;
}

function currentMember(group: ConsumerGroup, identity: MemberIdentity, generation: number): Member {
  const member = group.identify(identity);
  if (!isClassic(member)) throw new KafkaError(ErrorCode.UNKNOWN_MEMBER_ID);
  group.checkEpoch(member, generation);
  return member;
}

const inconsistent = (): KafkaError => new KafkaError(ErrorCode.INCONSISTENT_GROUP_PROTOCOL);
