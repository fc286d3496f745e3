import type { GroupStatus } from '../../shared/cluster/groups.ts';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import type { PartitionLag } from '../../shared/state.ts';
import { comparePartitions, partitionName } from '../client/topic-partition.ts';

/** For each partition that the group reads or has a commit for. */
export function lagOf(
  { members, offsets }: GroupStatus,
  topics: ReadonlyMap<string, TopicStatus>,
): PartitionLag[] {
  const assigned = members.flatMap(({ assignment }) =>
    assignment.map((entry) => ({ ...entry, offset: null })),
  );
  const entries = new Map([...assigned, ...offsets].map((entry) => [partitionName(entry), entry]));
  return [...entries.values()].sort(comparePartitions).flatMap(({ topic, partition, offset: committed }) => {
    const status = topics.get(topic)?.partitions[partition];
    if (!status) return [];
    const { highWatermark, leader, logs } = status;
    const logStartOffset = logs.find(({ brokerId }) => brokerId === leader)?.logStartOffset ?? 0;
    const lag = Math.max(0, highWatermark - Math.max(committed ?? 0, logStartOffset));
    return { topic, partition, committed, highWatermark, lag };
  });
}
