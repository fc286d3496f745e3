import type { RequestOf, ResponseDraftOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import type { ConsumerGroupHeartbeat } from '../../../protocol/messages/consumer-group-heartbeat.ts';
import type { Requester } from '../group.ts';
import type { GroupShard } from '../shard.ts';
import { advance, arrive, checkRoom } from './advance.ts';
import { isClassic, type ConsumerGroup } from './group.ts';
import { consumerGroupToJoin } from './migration.ts';
import { byTopicId, sameKeys, toKeys } from './partitions.ts';
import type { Owned } from './reconcile.ts';
import type { Member, Profile } from './state.ts';

export type HeartbeatRequest = RequestOf<typeof ConsumerGroupHeartbeat>;
type HeartbeatResponse = ResponseDraftOf<typeof ConsumerGroupHeartbeat>;

/** The member epochs that are commands. `away`: a static member stops, and means to come back. */
export const Epoch = { join: 0, leave: -1, away: -2 } as const;

export function heartbeat(
  shard: GroupShard,
  request: HeartbeatRequest,
  requester: Requester,
): HeartbeatResponse {
  const { groupId, instanceId, memberEpoch, topicPartitions } = request;
  const joining = memberEpoch === Epoch.join;
  const group = joining ? consumerGroupToJoin(shard, groupId) : shard.existingGroup(groupId);
  if (group.type !== 'consumer')
    throw new KafkaError(ErrorCode.GROUP_ID_NOT_FOUND, `Group ${groupId} is not a consumer group.`);
  if (memberEpoch < 0) return leave(group, request);

  const identity = { memberId: request.memberId || shard.host.random.uuid(), instanceId };
  const owned = topicPartitions ? new Set(toKeys(topicPartitions)) : undefined;
  checkRoom(group, identity);
  if (joining) checkReleased(group.stored.staticMember(instanceId));
  const before = joining ? arrive(group, identity) : group.identify(identity);
  if (!joining) checkEpoch(before, memberEpoch, owned);

  const { progress } = advance(group, before, profileFrom(request, before.profile, requester), owned);
  // A member repeats everything after an error, when it may have missed an answer.
  const subscribes = request.subscribedTopicNames !== null || request.subscribedTopicRegex !== null;
  const isFull = request.rebalanceTimeoutMs !== -1 && subscribes && owned !== undefined;
  const isNews = isFull || !sameKeys(before.progress.assigned, progress.assigned);
  return {
    memberId: identity.memberId,
    memberEpoch: progress.epoch,
    heartbeatIntervalMs: shard.host.settings['group.consumer.heartbeat.interval.ms'],
    assignment: isNews ? { topicPartitions: byTopicId(progress.assigned.keys()) } : null,
  };
}

function leave(group: ConsumerGroup, request: HeartbeatRequest): HeartbeatResponse {
  const { memberId, memberEpoch } = request;
  const member = group.identify(request);
  if (memberEpoch === Epoch.away) {
    // Its successor starts at epoch 0, and must be able to commit for what it inherits.
    const assigned = new Map(member.progress.assigned.keys().map((key) => [key, 0]));
    const progress = { ...member.progress, epoch: Epoch.away, assigned, revoking: new Map() };
    group.write([group.changes.progress(memberId, progress)], `${request.instanceId} is away`);
    group.excuse(member, ['revoke']);
  } else group.expel([member], 'left');
  return { memberId, memberEpoch };
}

/** Unlike in a classic group, the newcomer is the one refused. */
function checkReleased(twin: Member | undefined): void {
  if (!twin || twin.progress.epoch === Epoch.away || isClassic(twin)) return;
  const message = `Member ${twin.memberId} still has instance id ${twin.profile.instanceId}.`;
  throw new KafkaError(ErrorCode.UNRELEASED_INSTANCE_ID, message);
}

function checkEpoch({ progress }: Member, epoch: number, owned: Owned): void {
  // The answer that gave it its new epoch may have been lost.
  const missedAnswer =
    epoch === progress.previousEpoch && epoch < progress.epoch && owned?.isSubsetOf(progress.assigned);
  if (epoch === progress.epoch || missedAnswer) return;
  const message = `The member's epoch is ${progress.epoch}, not ${epoch}. It must give up its partitions and rejoin.`;
  throw new KafkaError(ErrorCode.FENCED_MEMBER_EPOCH, message);
}

/** What a heartbeat leaves out has not changed. */
function profileFrom(
  request: HeartbeatRequest,
  known: Profile,
  { clientId, clientHost }: Requester,
): Profile {
  const names = request.subscribedTopicNames;
  return {
    instanceId: request.instanceId ?? known.instanceId,
    rackId: request.rackId ?? known.rackId,
    clientId,
    clientHost,
    subscribedTopicNames: names ? [...new Set(names)].sort() : known.subscribedTopicNames,
    subscribedTopicRegex: request.subscribedTopicRegex ?? known.subscribedTopicRegex,
    rebalanceTimeoutMs:
      request.rebalanceTimeoutMs === -1 ? known.rebalanceTimeoutMs : request.rebalanceTimeoutMs,
    serverAssignor: request.serverAssignor ?? known.serverAssignor,
    classicMemberMetadata: null,
  };
}
