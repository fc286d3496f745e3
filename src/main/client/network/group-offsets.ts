import { OffsetCommit } from '../../protocol/messages/offset-commit.ts';
import { OffsetFetch } from '../../protocol/messages/offset-fetch.ts';
import type { Task } from '../../runtime/task.ts';
import type { GroupMetadata } from '../consumer/record.ts';
import { check, sole } from '../errors.ts';
import { byTopic, type PartitionOffset, type TopicPartition } from '../../../shared/topic-partition.ts';
import { checkPartitions } from './answers.ts';
import type { Coordinator } from './coordinator.ts';

/** How a client that is not a member commits. Only a group with no members lets it. */
export function outsiderOf(groupId: string): GroupMetadata {
  return { groupId, generation: -1, memberId: '', instanceId: null };
}

/** The fields that OffsetCommit and TxnOffsetCommit share. */
export function commitFields(group: GroupMetadata, offsets: readonly PartitionOffset[]) {
  return {
    groupId: group.groupId,
    generationIdOrMemberEpoch: group.generation,
    memberId: group.memberId,
    groupInstanceId: group.instanceId,
    topics: byTopic(offsets, ({ partition, offset, leaderEpoch = -1, metadata = '' }) => ({
      partitionIndex: partition,
      committedOffset: offset,
      committedLeaderEpoch: leaderEpoch,
      committedMetadata: metadata,
    })),
  };
}

export function commitOffsets(
  coordinator: Coordinator,
  group: GroupMetadata,
  offsets: readonly PartitionOffset[],
): Task {
  return coordinator.call(OffsetCommit, commitFields(group, offsets), ({ topics }) =>
    checkPartitions(topics, 'Committing the offset of'),
  );
}

/**
 * Of all partitions if none are named. Those with no commit are left out.
 * With `requireStable`, it fails for as long as an open transaction may still replace one (KIP-447).
 */
export function fetchOffsets(
  coordinator: Coordinator,
  groupId: string,
  partitions: readonly TopicPartition[] | undefined,
  requireStable: boolean,
): Task<PartitionOffset[]> {
  const topics = partitions ? partitionIndexesByTopic(partitions) : null;
  return coordinator.call(OffsetFetch, { groups: [{ groupId, topics }], requireStable }, ({ groups }) => {
    const group = sole(groups);
    check(group, `Fetching the offsets of group ${groupId}`);
    checkPartitions(group.topics, 'Fetching the committed offset of');
    return group.topics.flatMap(({ name, partitions }) =>
      partitions
        .filter(({ committedOffset }) => committedOffset >= 0)
        .map((entry) => ({
          topic: name,
          partition: entry.partitionIndex,
          offset: entry.committedOffset,
          leaderEpoch: entry.committedLeaderEpoch,
          metadata: entry.metadata ?? '',
        })),
    );
  });
}

function partitionIndexesByTopic(partitions: readonly TopicPartition[]) {
  return byTopic(partitions, ({ partition }) => partition).map(({ name, partitions }) => ({
    name,
    partitionIndexes: partitions,
  }));
}
