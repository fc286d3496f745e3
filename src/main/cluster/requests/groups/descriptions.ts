import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import type { AnyGroup, GroupShard } from '../../groups/shard.ts';

/** With no authorizer, every operation that applies to a group (KIP-430). */
export const GROUP_OPERATIONS = 0b1101_0100_1000;

/** Each protocol has its own request. Clients try one, and take GROUP_ID_NOT_FOUND as the cue for the other. */
export function groupToDescribe<Type extends AnyGroup['type']>(
  shard: GroupShard,
  groupId: string,
  type: Type,
) {
  const group = shard.visibleGroup(groupId);
  if (group?.type === type) return group as Extract<AnyGroup, { type: Type }>;
  const message = group ? `Group ${groupId} is not a ${type} group.` : `Group ${groupId} not found.`;
  throw new KafkaError(ErrorCode.GROUP_ID_NOT_FOUND, message);
}
