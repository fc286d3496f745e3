import type { EpochStart } from '../../../shared/events/cluster.ts';
import type { ReplicaLog } from '../../../shared/log-files.ts';
import type { HeldPartition } from '../../cluster/held-logs.ts';
import type { Log } from '../../storage/log/log.ts';
import { leadingLog } from './log-source.ts';

export function describeReplicas(partition: HeldPartition): ReplicaLog[] {
  const logs = partition.logs();
  const leading = leadingLog(partition, logs);
  return logs.map(({ brokerId, log }) => ({
    brokerId,
    epochs: log.epochs.entries,
    logStartOffset: log.logStartOffset,
    lastStableOffset: log.lastStableOffset,
    highWatermark: log.highWatermark,
    logEndOffset: log.logEndOffset,
    flushedOffset: log.local.flusher.flushedOffset,
    divergesAt: leading ? divergence(log, leading.log) : null,
  }));
}

const epochAt = (epochs: readonly EpochStart[], offset: number): number | undefined =>
  epochs.findLast(({ startOffset }) => startOffset <= offset)?.epoch;

/** Two logs hold the same record at an offset exactly if they have it from the same epoch (KIP-101). */
function divergence(log: Log, leading: Log): number | null {
  const [own, theirs] = [log.epochs.entries, leading.epochs.entries];
  const firstOffset = Math.max(log.logStartOffset, theirs[0]?.startOffset ?? Infinity);
  const turns = [...own, ...theirs].map(({ startOffset }) => Math.max(startOffset, firstOffset));
  const parting = turns
    .sort((a, b) => a - b)
    .find((offset) => offset < log.logEndOffset && epochAt(own, offset) !== epochAt(theirs, offset));
  return parting ?? null;
}
