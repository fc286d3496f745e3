import type { EpochStart, OffsetRange } from '../../../shared/events/cluster.ts';
import type { OddOffset, ReplicaLog } from '../../../shared/log-files.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { HeldPartition } from '../../cluster/held-logs.ts';
import type { Task } from '../../runtime/task.ts';
import { segmentAt } from '../../storage/log/inspection.ts';
import type { Log } from '../../storage/log/log.ts';
import { leadingLog, sourceOf } from './log-source.ts';
import { scanRecords } from './source.ts';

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

export function* listOddOffsets(partition: HeldPartition, offsets: readonly number[]): Task<OddOffset[]> {
  const odd: OddOffset[] = [];
  for (const { brokerId, log } of partition.logs()) {
    const doubtful = offsets.filter(
      (offset) => offset >= log.logStartOffset && offset < segmentAt(log, offset).denseFrom,
    );
    const kinds = new Map<number, OddOffset['kind']>(doubtful.map((offset) => [offset, 'gap']));
    try {
      for (const run of runsOf(doubtful))
        yield* scanRecords(sourceOf(log, log.logEndOffset), run, ({ offset, isMarker, batch }) => {
          if (isMarker || batch.fate === 'aborted') kinds.set(offset, isMarker ? 'marker' : 'aborted');
          else kinds.delete(offset);
          return true;
        });
    } catch (error) {
      // One damaged replica does not hide the others.
      if (error instanceof UserError) continue;
      throw error;
    }
    for (const [offset, kind] of kinds) odd.push({ brokerId, offset, kind });
  }
  return odd;
}

function runsOf(offsets: readonly number[]): OffsetRange[] {
  const runs: { startOffset: number; endOffset: number }[] = [];
  for (const offset of offsets) {
    const last = runs.at(-1);
    if (last?.endOffset === offset) last.endOffset++;
    else runs.push({ startOffset: offset, endOffset: offset + 1 });
  }
  return runs;
}
