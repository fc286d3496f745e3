import { ErrorCode } from '../../../protocol/errors.ts';
import { ZERO_UUID } from '../../../protocol/schema/fields.ts';
import type { MetadataImage } from '../../metadata/image.ts';
import type { Group } from '../group.ts';
import type { GroupRecord, RecordOrigin } from '../records.ts';
import type { GroupShard } from '../shard.ts';
import type { Commit, OffsetKey } from './table.ts';

const MINUTE_MS = 60_000;

export function offsetTombstone(key: OffsetKey, removal?: RecordOrigin['removal']): GroupRecord {
  return { type: 'offset', key, value: null, origin: { removal } };
}

/** Its topic was deleted, even if another has taken the name since. */
export function isOrphan({ key, value }: Commit, metadata: MetadataImage): boolean {
  return value.topicId === ZERO_UUID
    ? !metadata.topics.has(key.topic)
    : !metadata.topicsById.has(value.topicId);
}

function everyCommitOf({ latest: { offsets } }: GroupShard, groupId: string): Commit[] {
  return [...offsets.ofGroup(groupId), ...offsets.pendingOfGroup(groupId)];
}

/** Returns an error code. */
export function deleteGroup(group: Group, reason: string): number {
  const offsets = everyCommitOf(group.shard, group.id).map(({ key }) => offsetTombstone(key));
  const errorCode = group.shard.tryWriteInParts([...offsets, ...group.tombstones()]);
  if (errorCode === ErrorCode.NONE) group.announceDeletion(reason);
  return errorCode;
}

export function removeOrphans(shard: GroupShard): void {
  for (const groupId of shard.latest.groups.keys()) {
    const orphans = everyCommitOf(shard, groupId).filter((commit) => isOrphan(commit, shard.host.metadata));
    shard.tryWriteInParts(orphans.map(({ key }) => offsetTombstone(key, 'topic-deleted')));
  }
}

/** Removes the offsets that have been out of use for their retention, then a group with nothing left (KIP-211). */
export function removeExpired(group: Group): void {
  const { shard } = group;
  const { process, settings, environment } = shard.host;
  const retentionMs = settings['offsets.retention.minutes'] * MINUTE_MS;
  const isSubscribed = group.subscription();
  const expired = shard.latest.offsets.ofGroup(group.id).filter(({ key, value }) => {
    const idleSinceMs = group.idleSinceMs(value.commitTimestamp);
    if (idleSinceMs === undefined || isSubscribed(key.topic) || shard.latest.offsets.isPending(key))
      return false;
    return value.expireTimestamp === -1
      ? idleSinceMs <= environment.cutoffMs(retentionMs)
      : value.expireTimestamp <= process.wallMs();
  });
  shard.tryWriteInParts(expired.map(({ key }) => offsetTombstone(key, 'expired')));

  if (group.state === 'Empty' && everyCommitOf(shard, group.id).length === 0)
    deleteGroup(group, 'it has no members and no offsets left');
}
