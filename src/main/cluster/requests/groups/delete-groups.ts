import { ErrorCode } from '../../../protocol/errors.ts';
import { DeleteGroups } from '../../../protocol/messages/delete-groups.ts';
import { all } from '../../../runtime/task.ts';
import type { Broker } from '../../broker/broker.ts';
import { deleteGroup } from '../../groups/offsets/removal.ts';
import { errorCodeOf, handler } from '../handler.ts';

export const deleteGroups = handler(DeleteGroups, function* ({ groups }: Broker, { groupsNames }) {
  function* remove(groupId: string) {
    try {
      const group = groups.shardFor(groupId).existingGroup(groupId);
      if (group.state !== 'Empty') return { groupId, errorCode: ErrorCode.NON_EMPTY_GROUP };
      return { groupId, errorCode: deleteGroup(group, 'it was deleted') || (yield* group.shard.settled()) };
    } catch (error) {
      return { groupId, errorCode: errorCodeOf(error) };
    }
  }
  return { results: yield* all([...new Set(groupsNames)].map(remove)) };
});
