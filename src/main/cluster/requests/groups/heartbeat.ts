import { ErrorCode } from '../../../protocol/errors.ts';
import { Heartbeat } from '../../../protocol/messages/heartbeat.ts';
import type { Broker } from '../../broker/broker.ts';
import { heartbeatAsClassic } from '../../groups/consumer/classic-members.ts';
import { errorCodeOf, handler } from '../handler.ts';

export const heartbeat = handler(Heartbeat, function* ({ groups }: Broker, request) {
  const { groupId, generationId, memberId, groupInstanceId: instanceId } = request;
  try {
    const group = groups.shardForNamed(groupId).existingGroup(groupId, ErrorCode.UNKNOWN_MEMBER_ID);
    const errorCode =
      group.type === 'classic'
        ? group.heartbeat({ memberId, instanceId }, generationId)
        : heartbeatAsClassic(group, { memberId, instanceId }, generationId);
    return yield* group.shard.onceCommitted({ errorCode });
  } catch (error) {
    // Every session starts anew once the group is loaded, so the member has nothing to fear.
    if (errorCodeOf(error) === ErrorCode.COORDINATOR_LOAD_IN_PROGRESS) return {};
    throw error;
  }
});
