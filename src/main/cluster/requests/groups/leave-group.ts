import { ErrorCode } from '../../../protocol/errors.ts';
import { LeaveGroup } from '../../../protocol/messages/leave-group.ts';
import type { Broker } from '../../broker/broker.ts';
import { leaveAsClassic } from '../../groups/consumer/classic-members.ts';
import { handler } from '../handler.ts';

const FIRST_BATCHED_VERSION = 3;

export const leaveGroup = handler(LeaveGroup, function* ({ groups }: Broker, request, { version }) {
  const batched = version >= FIRST_BATCHED_VERSION;
  const members = batched ? request.members : [{ memberId: request.memberId, groupInstanceId: null }];
  const identities = members.map(({ memberId, groupInstanceId }) => ({
    memberId,
    instanceId: groupInstanceId,
  }));
  const shard = groups.shardForNamed(request.groupId);
  const group = shard.group(request.groupId);
  const errorCodes =
    group && (group.type === 'classic' ? group.leave(identities) : leaveAsClassic(group, identities));
  const results = members.map(({ memberId, groupInstanceId }, index) => ({
    memberId,
    groupInstanceId,
    errorCode: errorCodes?.[index] ?? ErrorCode.UNKNOWN_MEMBER_ID,
  }));
  return yield* shard.onceCommitted(batched ? { members: results } : { errorCode: results[0]?.errorCode });
});
