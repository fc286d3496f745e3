import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { ConsumerGroupHeartbeat } from '../../../protocol/messages/consumer-group-heartbeat.ts';
import type { Broker } from '../../broker/broker.ts';
import { namePattern } from '../../coordination/pattern.ts';
import { requesterOf } from '../../groups/group.ts';
import { Epoch, heartbeat, type HeartbeatRequest } from '../../groups/consumer/heartbeat.ts';
import { handler } from '../handler.ts';

/** From this version a member makes up its own id, so that it can leave before its join is answered (KIP-1082). */
const FIRST_VERSION_WITH_OWN_ID = 1;

export const consumerGroupHeartbeat = handler(
  ConsumerGroupHeartbeat,
  function* (broker: Broker, request, context) {
    const flaw = flawOf(request, context.version);
    if (flaw) throw new KafkaError(ErrorCode.INVALID_REQUEST, flaw);
    const { serverAssignor, subscribedTopicRegex } = request;
    const assignors = broker.settings['group.consumer.assignors'];
    if (serverAssignor !== null && !assignors.includes(serverAssignor)) {
      const message = `ServerAssignor ${serverAssignor} is not supported. Supported assignors: ${assignors.join(', ')}.`;
      throw new KafkaError(ErrorCode.UNSUPPORTED_ASSIGNOR, message);
    }
    const shard = broker.groups.shardFor(request.groupId);
    // Refused here, so that no stored pattern can fail later.
    if (subscribedTopicRegex) namePattern(subscribedTopicRegex);
    return yield* shard.onceCommitted(heartbeat(shard, request, requesterOf(context)));
  },
);

function flawOf(request: HeartbeatRequest, version: number): string | undefined {
  const { memberEpoch, instanceId } = request;
  const needsId = version >= FIRST_VERSION_WITH_OWN_ID || memberEpoch > 0 || memberEpoch === Epoch.leave;
  const names = {
    MemberId: needsId ? request.memberId : null,
    GroupId: request.groupId,
    InstanceId: instanceId,
    RackId: request.rackId,
  };
  for (const [field, name] of Object.entries(names))
    if (name?.trim() === '') return `${field} can't be empty.`;

  if (memberEpoch < Epoch.away) return 'MemberEpoch is invalid.';
  if (memberEpoch === Epoch.away && instanceId === null) return "InstanceId can't be null.";
  if (memberEpoch !== Epoch.join) return undefined;
  if (request.rebalanceTimeoutMs === -1) return 'A joining member must give RebalanceTimeoutMs.';
  if (request.topicPartitions?.length !== 0) return 'A joining member must give empty TopicPartitions.';
  if (request.subscribedTopicNames === null && request.subscribedTopicRegex === null)
    return 'A joining member must give SubscribedTopicNames or SubscribedTopicRegex.';
  return undefined;
}
