import type { OffsetRange } from '../../shared/events/cluster.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { formatCount } from '../ui/format.ts';

/** As in "5–9", or "5" alone. */
export function formatFromTo(first: number, last: number): string {
  return [...new Set([first, last])].map(formatCount).join('–');
}

export function formatRange({ startOffset, endOffset }: OffsetRange): string {
  return formatFromTo(startOffset, endOffset - 1);
}

export function topicOrPartitionName(topic: string, partition: number | undefined): string {
  return partition === undefined ? topic : partitionName({ topic, partition });
}
