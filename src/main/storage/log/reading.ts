import { partitionName } from '../../../shared/topic-partition.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { Task } from '../../runtime/task.ts';
import { readSegment, type ReadLimits, type ReadResult } from './cold-read.ts';
import { rebuildIndexes } from './index-rebuild.ts';
import type { LocalLog } from './local-log.ts';
import type { Log } from './log.ts';
import { readAsEvents } from './scan.ts';
import type { AbortedTransaction } from './segment-indexes.ts';

export function requireWithin(log: Log, offset: number, maxOffset: number): void {
  if (offset >= log.logStartOffset && offset <= maxOffset) return;
  const message = `Offset ${offset} of ${partitionName(log)} is outside ${log.logStartOffset} to ${maxOffset}.`;
  throw new KafkaError(ErrorCode.OFFSET_OUT_OF_RANGE, message);
}

export function* readBatches(log: Log, offset: number, limits: ReadLimits): Task<ReadResult> {
  const { local } = log;
  const { truncations } = local;
  for (;;) {
    log.health.requireUsable();
    if (local.truncations !== truncations) break;
    requireWithin(log, offset, log.logEndOffset);
    if (offset >= Math.min(limits.endOffset, log.logEndOffset)) break;
    const result = local.tail.read(offset, limits) ?? (yield* readCold(log, offset, limits));
    if (result) return result;
  }
  return { chunks: [], nextOffset: offset };
}

/** Undefined if the read has to start over. */
function* readCold(log: Log, offset: number, limits: ReadLimits): Task<ReadResult | undefined> {
  const { local, health } = log;
  const { truncations } = local;
  const segment = local.segments[local.indexOfSegment(offset)] ?? local.active;
  const isVoid = (): boolean => segment.retired || local.truncations !== truncations || !health.isUsable;
  let result: ReadResult | undefined;
  try {
    const bookmark = segment.indexes.bookmarkFor(offset);
    result = yield* readSegment(readAsEvents(local.context), segment, bookmark, offset, limits);
  } catch (error) {
    if (!isVoid()) throw health.failure(error);
  }
  if (isVoid() || offset < log.logStartOffset) return undefined;
  if (!result) yield* rebuildIndexes(log, segment);
  return result;
}

/** Exact for recent batches. Otherwise it takes the records of a segment to be of one size. */
export function estimateBytes(log: LocalLog, startOffset: number, endOffset: number): number {
  if (startOffset >= endOffset) return 0;
  return (
    log.tail.bytesFrom(startOffset, endOffset) ??
    log.segments.reduce((sum, segment) => {
      const offsets = Math.min(endOffset, segment.endOffset) - Math.max(startOffset, segment.baseOffset);
      if (offsets <= 0) return sum;
      return sum + Math.ceil((segment.sizeBytes * offsets) / (segment.endOffset - segment.baseOffset));
    }, 0)
  );
}

/** In the order of their markers. */
export function findAborted(log: LocalLog, startOffset: number, endOffset: number): AbortedTransaction[] {
  const found: AbortedTransaction[] = [];
  for (const segment of log.segments.slice(log.indexOfSegment(startOffset))) {
    for (const aborted of segment.indexes.abortedFrom(startOffset)) {
      if (aborted.firstOffset < endOffset) found.push(aborted);
      if (aborted.lastStableOffset >= endOffset) return found;
    }
  }
  return found;
}
