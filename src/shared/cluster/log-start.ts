import type { PartitionStatus } from './status.ts';

/** The leader's. While there is none, any replica's stands in. */
export function logStartOf({ logs, leader, logStartOffset = 0 }: PartitionStatus): number {
  return (logs.find(({ brokerId }) => brokerId === leader) ?? logs[0])?.logStartOffset ?? logStartOffset;
}
