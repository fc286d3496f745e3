import { logStartOf } from '../../shared/cluster/log-start.ts';
import type { PartitionStatus, TopicStatus } from '../../shared/cluster/status.ts';

/** A partition that is moving has both its old and its new replicas. This counts the new. */
export function replicationFactorOf({ partitions: [first] }: TopicStatus): number {
  return first ? first.replicas.length - first.removingReplicas.length : 0;
}

/** Not a count of records: compaction and transaction markers leave gaps. */
export function offsetSpanOf({ partitions }: TopicStatus): number {
  return partitions.reduce((sum, each) => sum + Math.max(0, each.highWatermark - logStartOf(each)), 0);
}

export function bytesOnDisk(partitions: readonly PartitionStatus[]): number {
  return partitions.flatMap(({ logs }) => logs).reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
}
