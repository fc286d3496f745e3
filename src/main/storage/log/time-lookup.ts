import { leaderEpochOf, maxTimestampOf } from '../../protocol/records/batch.ts';
import { RecordCursor } from '../../protocol/records/reader.ts';
import type { Task } from '../../runtime/task.ts';
import type { ReadLimits, ReadResult } from './cold-read.ts';
import { rebuildIndexes } from './index-rebuild.ts';
import type { Log } from './log.ts';
import type { Segment } from './segment.ts';

const READ_BYTES = 64 * 1024;

export interface TimestampedOffset {
  readonly offset: number;
  readonly timestampMs: number;
  readonly leaderEpoch: number;
}

interface Access {
  read(offset: number, limits: ReadLimits): Task<ReadResult>;
  onWrongIndex(segment: Segment): Task;
}

const asBroker = (log: Log): Access => ({
  read: (offset, limits) => log.read(offset, limits),
  onWrongIndex: (segment) => rebuildIndexes(log, segment),
});

/** The first record whose timestamp is at or after the given one. Timestamps need not rise along a log. */
export function* findByTimestamp(
  log: Log,
  timestampMs: number,
  access = asBroker(log),
): Task<TimestampedOffset | undefined> {
  for (let offset = 0; ;) {
    offset = Math.max(offset, log.logStartOffset);
    const segment = log.local.segments.find(
      ({ endOffset, indexes }) => endOffset > offset && indexes.maxTimestampMs >= timestampMs,
    );
    if (!segment) return undefined;
    const { truncations } = log.local;
    const entry = segment.indexes.timeEntryBefore(timestampMs);
    const fromOffset = Math.max(offset, segment.baseOffset, entry?.lastOffset ?? 0);

    const limits = { maxBytes: READ_BYTES, endOffset: segment.endOffset, minOneBatch: true };
    let read: ReadResult;
    try {
      read = yield* access.read(fromOffset, limits);
    } catch (error) {
      // Retention or DeleteRecords came between.
      if (log.health.isUsable && fromOffset < log.logStartOffset) continue;
      throw error;
    }
    if (segment.retired || log.local.truncations !== truncations) continue;
    const [first] = read.chunks;
    if (first && entry?.lastOffset === fromOffset && maxTimestampOf(first) !== entry.timestampMs) {
      yield* access.onWrongIndex(segment);
      continue;
    }
    for (const batch of read.chunks) {
      if (maxTimestampOf(batch) < timestampMs) continue;
      for (const cursor = new RecordCursor(batch); cursor.next();) {
        if (cursor.timestampMs >= timestampMs && cursor.offset >= log.logStartOffset)
          return {
            offset: cursor.offset,
            timestampMs: cursor.timestampMs,
            leaderEpoch: leaderEpochOf(batch),
          };
      }
    }
    offset = read.nextOffset;
  }
}

/** The first record with the largest timestamp (KIP-734). */
export function* findMaxTimestamp(log: Log): Task<TimestampedOffset | undefined> {
  const segments = log.local.segments.filter((segment) => segment.endOffset > log.logStartOffset);
  let highMs = segments.reduce((max, { indexes }) => Math.max(max, indexes.maxTimestampMs), -1);
  let best: TimestampedOffset | undefined;
  // The first try finds it, unless DeleteRecords has taken that record. Then the range is halved.
  for (let lowMs = 0, tryMs = highMs; lowMs <= highMs; tryMs = lowMs + Math.floor((highMs - lowMs) / 2)) {
    const found = yield* findByTimestamp(log, tryMs);
    if (found) [best, lowMs] = [found, found.timestampMs + 1];
    else highMs = tryMs - 1;
  }
  return best;
}
