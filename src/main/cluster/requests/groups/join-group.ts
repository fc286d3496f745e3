import { ErrorCode } from '../../../protocol/errors.ts';
import { JoinGroup } from '../../../protocol/messages/join-group.ts';
import type { Broker } from '../../broker/broker.ts';
import { joinClassicGroup } from '../../groups/classic/join.ts';
import { joinRefusal } from '../../groups/classic/rebalance.ts';
import { BLANK_GROUP } from '../../groups/classic/snapshot.ts';
import { joinAsClassic } from '../../groups/consumer/classic-members.ts';
import { requesterOf } from '../../groups/group.ts';
import { handler } from '../handler.ts';

export const joinGroup = handler(JoinGroup, function* ({ groups, settings }: Broker, received, context) {
  const { groupId, memberId, sessionTimeoutMs } = received;
  if (groupId === '') return joinRefusal(ErrorCode.INVALID_GROUP_ID, memberId);
  if (
    sessionTimeoutMs < settings['group.min.session.timeout.ms'] ||
    sessionTimeoutMs > settings['group.max.session.timeout.ms']
  )
    return joinRefusal(ErrorCode.INVALID_SESSION_TIMEOUT, memberId);
  const request = {
    ...received,
    rebalanceTimeoutMs: context.version === 0 ? sessionTimeoutMs : received.rebalanceTimeoutMs,
    // Copies, since they outlive the request.
    protocols: received.protocols.map(({ name, metadata }) => ({ name, metadata: Buffer.from(metadata) })),
  };

  const shard = groups.shardFor(groupId);
  const found = shard.group(groupId);
  if (!found || (found.type === 'consumer' && found.state === 'Empty')) {
    if (memberId !== '') return joinRefusal(ErrorCode.UNKNOWN_MEMBER_ID, memberId);
    shard.write([
      ...(found?.tombstones() ?? []),
      { type: 'classicGroup', key: { groupId }, value: BLANK_GROUP },
    ]);
  }
  const group = shard.existingGroup(groupId);
  const requester = requesterOf(context);
  return yield* group.type === 'classic'
    ? joinClassicGroup(group, request, requester)
    : joinAsClassic(group, request, requester);
});
