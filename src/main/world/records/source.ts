import type { OffsetRange } from '../../../shared/events/cluster.ts';
import type { TransactionFate } from '../../../shared/records.ts';
import { isControl, leaderEpochOf } from '../../protocol/records/batch.ts';
import { RecordCursor } from '../../protocol/records/reader.ts';
import type { LogRecord } from '../../protocol/records/record.ts';
import type { Task } from '../../runtime/task.ts';

export interface SourceBatch {
  readonly bytes: Buffer;
  /** Of the transaction that its records belong to, if any. */
  readonly fate?: TransactionFate | undefined;
}

/** One partition, between offsets that are fixed when it is opened. */
export interface PartitionSource extends OffsetRange {
  readonly topic: string;
  readonly partition: number;
  /**
   * As Fetch does: whole batches from the one that holds the offset or follows it, and one even if it is larger than
   * `maxBytes`. `nextOffset` always lies beyond the offset. The batches may reach past either end of the source.
   * `isDeleted` says that the log has lost all up to `nextOffset` since the source was opened.
   */
  read(
    offset: number,
    maxBytes: number,
  ): Task<{ batches: SourceBatch[]; nextOffset: number; isDeleted?: true }>;
  /** As ListOffsets does: the first record at or after the time. */
  offsetForTime(timestampMs: number): Task<number | undefined>;
}

/** All that browsing, seeking and searching need of a cluster. What is missing or cannot be read is a UserError. */
export interface BatchSource {
  partitionCount(topic: string): Task<number>;
  /** Up to the high watermark; or, with a broker, all that its replica holds. */
  open(topic: string, partition: number, brokerId?: number): Task<PartitionSource>;
}

export interface StoredRecord extends LogRecord {
  readonly leaderEpoch: number;
  readonly isMarker: boolean;
  readonly batch: SourceBatch;
}

export const READ_BYTES = 64 * 1024;
/** Small batches cost more time than their bytes tell. */
const BATCH_COST_BYTES = 1024;

/** What reading these took, for work that has to end within a blink. */
export function costOf(batches: readonly Buffer[]): number {
  return batches.reduce((sum, { length }) => sum + length + BATCH_COST_BYTES, 0);
}

/** The records of a batch that lie in the range. */
export function* recordsIn(
  batch: SourceBatch,
  { startOffset, endOffset }: OffsetRange,
  cursor = new RecordCursor(batch.bytes),
): Generator<StoredRecord> {
  const [leaderEpoch, isMarker] = [leaderEpochOf(batch.bytes), isControl(batch.bytes)];
  while (cursor.next() && cursor.offset < endOffset) {
    if (cursor.offset < startOffset) continue;
    const { key, value, headers, timestampMs, offset } = cursor.record();
    yield { key, value, headers, timestampMs, offset, leaderEpoch, isMarker, batch };
  }
}

export function clamp(source: OffsetRange, offset: number): number {
  return Math.max(source.startOffset, Math.min(offset, source.endOffset));
}

/** Gives `visit` each record and marker in the range, until it returns false. The caller bounds the work. */
export function* scanRecords(
  source: PartitionSource,
  range: OffsetRange,
  visit: (record: StoredRecord) => boolean,
): Task {
  const endOffset = clamp(source, range.endOffset);
  for (let startOffset = clamp(source, range.startOffset); startOffset < endOffset;) {
    const { batches, nextOffset } = yield* source.read(startOffset, READ_BYTES);
    for (const batch of batches)
      for (const record of recordsIn(batch, { startOffset, endOffset })) if (!visit(record)) return;
    startOffset = nextOffset;
  }
}

export function* recordAt(source: PartitionSource, offset: number): Task<StoredRecord | undefined> {
  let found: StoredRecord | undefined;
  yield* scanRecords(source, { startOffset: offset, endOffset: offset + 1 }, (record) => !(found = record));
  return found;
}
