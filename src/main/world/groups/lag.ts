import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import { logStartOf } from '../../../shared/cluster/log-start.ts';
import type { TopicStatus } from '../../../shared/cluster/status.ts';
import type { PartitionLag } from '../../../shared/groups/status.ts';
import type { PartitionRange, RecordCount } from '../../../shared/records.ts';
import { comparePartitions, partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Ledger } from '../../ledger/ledger.ts';

export interface LagSource {
  groups(): GroupStatus[];
  countRecords(ranges: readonly (PartitionRange & { topic: string })[]): RecordCount[];
}

export interface Backlog extends TopicPartition {
  readonly committed: number | null;
  readonly count: RecordCount;
}

/** For each group, the records after its commit in each partition that it reads or has a commit for. */
export function backlogsOf(cluster: LagSource, groups: readonly GroupStatus[]): Backlog[][] {
  const ranges = groups.map(({ members, offsets }) => {
    const assigned = members.flatMap(({ assignment }) =>
      assignment.map((each) => ({ ...each, offset: null })),
    );
    const entries = new Map([...assigned, ...offsets].map((entry) => [partitionName(entry), entry]));
    return [...entries.values()].sort(comparePartitions).map(({ topic, partition, offset }) => ({
      topic,
      partition,
      committed: offset,
      startOffset: offset ?? 0,
    }));
  });
  // In one call, so that all groups share one budget for reading.
  const counts = cluster.countRecords(ranges.flat()).values();
  return ranges.map((ofGroup) =>
    ofGroup.flatMap(({ topic, partition, committed }) => {
      const count = counts.next().value;
      return count ? { topic, partition, committed, count } : [];
    }),
  );
}

export function totalOf(backlogs: readonly Backlog[]): number {
  return backlogs.reduce((sum, { count }) => sum + count.records, 0);
}

export function lagOf(
  groupId: string,
  backlogs: readonly Backlog[],
  topics: ReadonlyMap<string, TopicStatus>,
  ledger: Ledger | undefined,
): PartitionLag[] {
  return backlogs.flatMap(({ topic, partition, committed, count }) => {
    const { id: topicId, partitions } = topics.get(topic) ?? {};
    const status = partitions?.[partition];
    if (!topicId || !status) return [];
    const { highWatermark } = status;
    const logStartOffset = logStartOf(status);
    const offsetLag = Math.max(0, highWatermark - (committed ?? logStartOffset));
    const stakes =
      ledger && committed !== null && committed >= logStartOffset
        ? ledger.stakes(groupId, { topic, topicId, partition }, committed)
        : [];
    const { records: lag, unstableOffsets } = count;
    const isExact = count.state === 'exact';
    return { topic, partition, committed, highWatermark, lag, isExact, unstableOffsets, offsetLag, stakes };
  });
}
