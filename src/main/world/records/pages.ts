import type { Params } from '../../../shared/api.ts';
import { MAX_MERGED_PARTITIONS } from '../../../shared/api/records.ts';
import type { OffsetRange } from '../../../shared/events/cluster.ts';
import type { RecordPage } from '../../../shared/records.ts';
import { UserError } from '../../../shared/user-error.ts';
import { all, type Task } from '../../runtime/task.ts';
import {
  clamp,
  costOf,
  READ_BYTES,
  recordsIn,
  type BatchSource,
  type PartitionSource,
  type StoredRecord,
} from './source.ts';
import { viewOf } from './views.ts';

type Request = Params<'browseRecords'>;

/** A page of large records ends early, once it has read this much. */
const PAGE_BYTES = 16 * 1024 * 1024;

/** Hands out a partition's records one by one, in either direction. */
class Walk {
  readonly source: PartitionSource;
  readonly origin: number;
  spentBytes = 0;
  readonly #isBackward: boolean;
  readonly #request: Request;
  /** Read and not yet taken, the next one last. */
  #ahead: StoredRecord[] = [];
  #readTo: number;
  #takenTo: number;
  /** How many offsets to read at once. */
  #stride: number;

  constructor(
    source: PartitionSource,
    origin: number,
    isBackward: boolean,
    request: Request,
    stride: number,
  ) {
    this.source = source;
    this.origin = this.#readTo = this.#takenTo = clamp(source, origin);
    this.#isBackward = isBackward;
    this.#request = request;
    this.#stride = stride;
  }

  get next(): StoredRecord | undefined {
    return this.#ahead.at(-1);
  }

  /** The offsets that it has been over. */
  get range(): OffsetRange {
    const edge = this.next ? this.#takenTo : this.#readTo;
    return { startOffset: Math.min(this.origin, edge), endOffset: Math.max(this.origin, edge) };
  }

  *fill(): Task {
    const end = this.#isBackward ? this.source.startOffset : this.source.endOffset;
    while (!this.next && this.#readTo !== end) {
      const records = yield* this.#isBackward ? this.#readBackward() : this.#readForward();
      this.#ahead = records.filter(({ isMarker }) => this.#request.markers || !isMarker);
    }
  }

  *advance(): Task {
    const taken = this.#ahead.pop();
    if (taken) this.#takenTo = this.#isBackward ? taken.offset : taken.offset + 1;
    yield* this.fill();
  }

  *#readForward(): Task<StoredRecord[]> {
    const { limit } = this.#request;
    const { records, nextOffset } = yield* this.#read({
      startOffset: this.#readTo,
      endOffset: this.source.endOffset,
    });
    const first = records.take(limit).toArray();
    const last = first[limit - 1];
    this.#readTo = last ? last.offset + 1 : clamp(this.source, nextOffset);
    return first.reverse();
  }

  /** Offsets tell neither how many records they span nor how large those are, so the stride adapts. */
  *#readBackward(): Task<StoredRecord[]> {
    const range = { startOffset: clamp(this.source, this.#readTo - this.#stride), endOffset: this.#readTo };
    const { records, nextOffset } = yield* this.#read(range);
    if (nextOffset < range.endOffset) {
      this.#stride = Math.ceil((range.endOffset - range.startOffset) / 2);
      return [];
    }
    const found = records.toArray();
    this.#readTo = range.startOffset;
    if (found.length < this.#request.limit) this.#stride *= 2;
    return found;
  }

  *#read(range: OffsetRange): Task<{ records: IteratorObject<StoredRecord>; nextOffset: number }> {
    const { batches, nextOffset } = yield* this.source.read(range.startOffset, READ_BYTES);
    this.spentBytes += costOf(batches.map(({ bytes }) => bytes));
    return { records: batches.values().flatMap((batch) => recordsIn(batch, range)), nextOffset };
  }
}

function* originOf(source: PartitionSource, index: number, from: Request['from']): Task<number> {
  if (from === 'earliest') return source.startOffset;
  if (from === 'latest') return source.endOffset;
  if (typeof from === 'number') return from;
  if ('timestampMs' in from) return (yield* source.offsetForTime(from.timestampMs)) ?? source.endOffset;
  return ('after' in from ? from.after : from.before)[index] ?? source.startOffset;
}

function* partitionsOf(cluster: BatchSource, { topic, partition }: Request): Task<number[]> {
  if (partition !== undefined) return [partition];
  const length = yield* cluster.partitionCount(topic);
  if (length > MAX_MERGED_PARTITIONS)
    throw new UserError(
      `A page merges at most ${MAX_MERGED_PARTITIONS} partitions. Choose one of the ${length}.`,
    );
  return Array.from({ length }, (_, index) => index);
}

export function* browseRecords(cluster: BatchSource, request: Request): Task<RecordPage> {
  const { topic, brokerId, from, limit } = request;
  const isBackward = from === 'latest' || (typeof from === 'object' && 'before' in from);
  const partitions = yield* partitionsOf(cluster, request);
  const walks = yield* all(
    partitions.map(function* (partition, index) {
      const source = yield* cluster.open(topic, partition, brokerId);
      const stride = Math.ceil(limit / partitions.length);
      const walk = new Walk(source, yield* originOf(source, index, from), isBackward, request, stride);
      yield* walk.fill();
      return walk;
    }),
  );

  const spent = (): number => walks.reduce((sum, { spentBytes }) => sum + spentBytes, 0);
  const mayRead = spent() + PAGE_BYTES;
  const records: RecordPage['records'] = [];
  // Reversed, so that equal timestamps come in the same order from either direction.
  const inTurn = isBackward ? walks.toReversed() : walks;
  while (records.length < limit && spent() <= mayRead) {
    const walk = soonest(inTurn, isBackward ? -1 : 1);
    if (!walk?.next) break;
    records.push(viewOf(walk.source, walk.next));
    yield* walk.advance();
  }
  return {
    records: isBackward ? records.reverse() : records,
    startOffsets: walks.map(({ range }) => range.startOffset),
    endOffsets: walks.map(({ range }) => range.endOffset),
    hasEarlier: walks.some(({ range, source }) => range.startOffset > source.startOffset),
    hasLater: walks.some(({ range, source }) => range.endOffset < source.endOffset),
  };
}

function soonest(walks: readonly Walk[], direction: number): Walk | undefined {
  const rank = ({ next }: Walk): number => (next ? direction * next.timestampMs : Infinity);
  return walks.reduce<Walk | undefined>(
    (best, walk) => (!best || rank(walk) < rank(best) ? walk : best),
    undefined,
  );
}
