import { ErrorCode } from '../../../protocol/errors.ts';
import { SyncGroup } from '../../../protocol/messages/sync-group.ts';
import type { Broker } from '../../broker/broker.ts';
import { syncClassicGroup } from '../../groups/classic/sync.ts';
import { syncAsClassic } from '../../groups/consumer/classic-members.ts';
import { errorCodeOf, handler } from '../handler.ts';

export const syncGroup = handler(SyncGroup, function* ({ groups }: Broker, request) {
  const { groupId } = request;
  try {
    const group = groups.shardForNamed(groupId).existingGroup(groupId, ErrorCode.UNKNOWN_MEMBER_ID);
    return yield* group.type === 'classic' ? syncClassicGroup(group, request) : syncAsClassic(group, request);
  } catch (error) {
    // Clients do not expect to hear of loading here, and the old coordinator may have lost the assignment.
    if (errorCodeOf(error) !== ErrorCode.COORDINATOR_LOAD_IN_PROGRESS) throw error;
    return SyncGroup.reject(request, ErrorCode.REBALANCE_IN_PROGRESS);
  }
});
