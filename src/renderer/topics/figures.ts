import type { PartitionStatus, TopicStatus } from '../../shared/cluster/status.ts';

/** A partition that is moving has both its old and its new replicas. This counts the new. */
export function replicationFactorOf({ partitions: [first] }: TopicStatus): number {
  return first ? first.replicas.length - first.removingReplicas.length : 0;
}

export function bytesOnDisk(partitions: readonly PartitionStatus[]): number {
  return partitions.flatMap(({ logs }) => logs).reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
}
