import type { Params } from '../../../shared/api.ts';
import type { OffsetRange } from '../../../shared/events/cluster.ts';
import type { PartitionRange, SearchStep } from '../../../shared/records.ts';
import { baseOffsetOf, isControl, lastOffsetOf, recordCountOf } from '../../protocol/records/batch.ts';
import { RecordCursor } from '../../protocol/records/reader.ts';
import { all, type Task } from '../../runtime/task.ts';
import { Matcher } from './filter.ts';
import {
  clamp,
  costOf,
  recordsIn,
  type BatchSource,
  type PartitionSource,
  type SourceBatch,
} from './source.ts';
import { viewOf } from './views.ts';

/** The work of one step, counted in uncompressed bytes. */
const STEP_BYTES = 4 * 1024 * 1024;
const READ_BYTES = 256 * 1024;
/** What it costs to take a record apart, and to turn to another partition. */
const RECORD_COST_BYTES = 256;
const OPEN_COST_BYTES = 16 * 1024;

/** Fixes the ends that were left out, so that the work has an end however fast the topic grows. */
function* resolveRanges(
  cluster: BatchSource,
  {
    topic,
    ranges,
    brokerId,
  }: { topic: string; ranges?: readonly PartitionRange[] | undefined; brokerId?: number | undefined },
): Task<Required<PartitionRange>[]> {
  const wanted =
    ranges ?? Array.from({ length: yield* cluster.partitionCount(topic) }, (_, partition) => ({ partition }));
  const resolved = yield* all(
    wanted.map(function* ({ partition, startOffset, endOffset }: PartitionRange) {
      if (startOffset !== undefined && endOffset !== undefined) return { partition, startOffset, endOffset };
      const source = yield* cluster.open(topic, partition, brokerId);
      return {
        partition,
        startOffset: startOffset ?? source.startOffset,
        endOffset: endOffset ?? source.endOffset,
      };
    }),
  );
  return resolved.filter(({ startOffset, endOffset }) => startOffset < endOffset);
}

class Step {
  readonly result: SearchStep = { matches: [], records: 0, offsets: 0, deletedOffsets: 0, remaining: [] };
  readonly #matcher: Matcher;
  readonly #limit: number;
  #leftBytes = STEP_BYTES;

  constructor(matcher: Matcher, limit: number) {
    this.#matcher = matcher;
    this.#limit = limit;
  }

  get isOver(): boolean {
    return this.#leftBytes <= 0 || this.result.matches.length >= this.#limit;
  }

  /** Returns the offset that it got to. */
  *search(source: PartitionSource, wanted: OffsetRange): Task<number> {
    const [firstOffset, endOffset] = [clamp(source, wanted.startOffset), clamp(source, wanted.endOffset)];
    this.#leftBytes -= OPEN_COST_BYTES;
    let offset = firstOffset;
    while (offset < endOffset && !this.isOver)
      offset = yield* this.#read(source, { startOffset: offset, endOffset });
    const reached = offset < endOffset ? offset : wanted.endOffset;
    this.result.offsets += reached - wanted.startOffset;
    this.result.deletedOffsets += reached - wanted.startOffset - (offset - firstOffset);
    return reached;
  }

  *#read(source: PartitionSource, range: OffsetRange): Task<number> {
    const { batches, nextOffset } = yield* source.read(range.startOffset, READ_BYTES);
    for (const batch of batches) {
      const reached = this.#sift(source, batch, range);
      if (this.isOver || reached >= range.endOffset) return Math.min(reached, range.endOffset);
    }
    return Math.min(nextOffset, range.endOffset);
  }

  #sift(source: PartitionSource, batch: SourceBatch, range: OffsetRange): number {
    const { bytes } = batch;
    const nextOffset = lastOffsetOf(bytes) + 1;
    const cursor = new RecordCursor(bytes);
    this.#leftBytes -= costOf([cursor.inflated]);
    if (isControl(bytes)) return nextOffset;
    const isWithin = baseOffsetOf(bytes) >= range.startOffset && nextOffset <= range.endOffset;
    if (isWithin && !this.#matcher.mayMatch(cursor.inflated)) {
      this.result.records += recordCountOf(bytes);
      return nextOffset;
    }
    for (const record of recordsIn(batch, range, cursor)) {
      this.result.records++;
      this.#leftBytes -= RECORD_COST_BYTES;
      if (this.#matcher.matches(record)) this.result.matches.push(viewOf(source, record));
      if (this.isOver) return record.offset + 1;
    }
    return nextOffset;
  }
}

/** Ends after a blink's work or `limit` matches, exactly where the next step goes on, so that none is dropped. */
export function* searchRecords(cluster: BatchSource, request: Params<'searchRecords'>): Task<SearchStep> {
  const { topic, brokerId, filter, limit } = request;
  const step = new Step(new Matcher(topic, filter), limit);
  for (const range of yield* resolveRanges(cluster, request)) {
    const startOffset = step.isOver
      ? range.startOffset
      : yield* step.search(yield* cluster.open(topic, range.partition, brokerId), range);
    if (startOffset < range.endOffset) step.result.remaining.push({ ...range, startOffset });
  }
  return step.result;
}
