import type { PartitionStatus } from './status.ts';

/** The leader's. While there is none, any replica's stands in. */
export function logStartOf({ logs, leader }: PartitionStatus): number {
  return (logs.find(({ brokerId }) => brokerId === leader) ?? logs[0])?.logStartOffset ?? 0;
}
