import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import { logStartOf } from '../../../shared/cluster/log-start.ts';
import type { TopicStatus } from '../../../shared/cluster/status.ts';
import type { PartitionLag } from '../../../shared/state.ts';
import { comparePartitions, partitionName } from '../../client/topic-partition.ts';
import type { Ledger } from '../../ledger/ledger.ts';

/** For each partition that the group reads or has a commit for. */
export function lagOf(
  { groupId, members, offsets }: GroupStatus,
  topics: ReadonlyMap<string, TopicStatus>,
  ledger: Ledger,
): PartitionLag[] {
  const assigned = members.flatMap(({ assignment }) =>
    assignment.map((entry) => ({ ...entry, offset: null })),
  );
  const entries = new Map([...assigned, ...offsets].map((entry) => [partitionName(entry), entry]));
  return [...entries.values()].sort(comparePartitions).flatMap(({ topic, partition, offset: committed }) => {
    const { id: topicId, partitions } = topics.get(topic) ?? {};
    const status = partitions?.[partition];
    if (!topicId || !status) return [];
    const { highWatermark } = status;
    const logStartOffset = logStartOf(status);
    const lag = Math.max(0, highWatermark - Math.max(committed ?? 0, logStartOffset));
    const stakes =
      committed !== null && committed >= logStartOffset
        ? ledger.stakes(groupId, { topic, topicId, partition }, committed)
        : [];
    return { topic, partition, committed, highWatermark, lag, stakes };
  });
}
