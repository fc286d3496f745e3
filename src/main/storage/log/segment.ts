import type { RollReason } from '../../../shared/events/storage.ts';
import { INT_MAX } from '../../../shared/settings/setting.ts';
import type { TopicSettings } from '../../../shared/settings/topic.ts';
import {
  BATCH_HEADER_BYTES,
  isTransactional,
  lastOffsetOf,
  maxTimestampOf,
  NO_TIMESTAMP,
  recordCountOf,
} from '../../protocol/records/batch.ts';
import { all, type Task } from '../../runtime/task.ts';
import type { LogContext } from './context.ts';
import { DamageError } from './failures.ts';
import { offsetFile } from './file-names.ts';
import { SegmentIndexes } from './segment-indexes.ts';

/** One `.log` file and its indexes. It ends with the batch that ends where the next segment starts. */
export class Segment {
  readonly baseOffset: number;
  readonly path: string;
  indexes: SegmentIndexes;
  /** The offset after its last batch. */
  endOffset: number;
  /** From here to its end, every offset is known to hold a record that is part of no transaction. */
  denseFrom: number;
  sizeBytes = 0;
  /** Its files are gone or replaced, so whatever was being read from them is void. */
  retired = false;
  readonly #context: LogContext;
  readonly #openedMs: number;
  readonly #unflushed = new Set<string>();
  #firstTimestampMs: number | undefined;
  #jitter: number | undefined;

  /** `stage` follows the name of each file. */
  constructor(context: LogContext, folder: string, baseOffset: number, stage = '') {
    const path = (extension: string): string => offsetFile(folder, baseOffset, extension + stage);
    this.#context = context;
    this.baseOffset = this.endOffset = this.denseFrom = baseOffset;
    this.path = path('.log');
    this.indexes = new SegmentIndexes(context.disk, baseOffset, path);
    this.#openedMs = context.process.wallMs();
  }

  /** For retention. Without timestamps in its records, a segment ages from when it was opened. */
  get newestMs(): number {
    return this.indexes.maxTimestampMs >= 0 ? this.indexes.maxTimestampMs : this.#openedMs;
  }

  /** Of its first batch, which must exist. */
  get firstTimestampMs(): number {
    if (this.#firstTimestampMs === undefined) {
      const header = this.#context.disk.readNow(this.path, 0, BATCH_HEADER_BYTES);
      if (header.length < BATCH_HEADER_BYTES) throw this.damageAt(0);
      this.#firstTimestampMs = maxTimestampOf(header);
    }
    return this.#firstTimestampMs;
  }

  /** Why the batch, after `aheadBytes` of others that are yet to be written, belongs in a new segment. */
  rollReason(batch: Buffer, aheadBytes: number, settings: TopicSettings): RollReason | undefined {
    if (this.sizeBytes === 0) return undefined;
    if (this.sizeBytes + aheadBytes + batch.length > settings['segment.bytes']) return 'size';
    if (this.#spanMs(batch) > this.#longestSpanMs(settings)) return 'time';
    if (this.indexes.isFull(settings['segment.index.bytes'])) return 'index-full';
    return lastOffsetOf(batch) - this.baseOffset > INT_MAX ? 'offset-overflow' : undefined;
  }

  append(batches: readonly Buffer[], indexIntervalBytes: number): void {
    this.#context.disk.append(this.path, this.sizeBytes, batches);
    this.markUnflushed();
    for (const batch of batches) this.track(batch, indexIntervalBytes);
  }

  /** Takes in the next batch of the file, whether just written or just read. */
  track(batch: Buffer, indexIntervalBytes: number): void {
    const lastOffset = lastOffsetOf(batch);
    const timestampMs = maxTimestampOf(batch);
    if (this.sizeBytes === 0) this.#firstTimestampMs = timestampMs;
    // A time index entry must name a record, and a batch that the cleaner emptied has none.
    const recordTimestampMs = recordCountOf(batch) > 0 ? timestampMs : NO_TIMESTAMP;
    this.indexes.track(lastOffset, recordTimestampMs, this.sizeBytes, batch.length, indexIntervalBytes);
    // This holds of a batch that follows the last directly, and has a record for each of its offsets.
    const isFull = recordCountOf(batch) === lastOffset + 1 - this.endOffset;
    if (!isFull || isTransactional(batch)) this.denseFrom = lastOffset + 1;
    this.sizeBytes += batch.length;
    this.endOffset = lastOffset + 1;
  }

  /** Forgets the batches from a position on, so that they can be tracked again. */
  rewind(position: number): void {
    this.sizeBytes = position;
    this.endOffset = this.denseFrom = this.baseOffset;
  }

  saveIndexes(): void {
    if (this.sizeBytes > 0 || this.indexes.exist) this.indexes.save((path) => this.#unflushed.add(path));
  }

  markUnflushed(): void {
    this.#unflushed.add(this.path);
  }

  *flush(): Task {
    const { disk, process } = this.#context;
    const paths = [...this.#unflushed];
    this.#unflushed.clear();
    try {
      yield* all(paths.map((path) => disk.flush(process, path)));
    } catch (error) {
      if (this.retired) return;
      for (const path of paths) this.#unflushed.add(path);
      throw error;
    }
  }

  damageAt(position: number, problem?: string): DamageError {
    return new DamageError(this.#context.disk.locate(this.path), this.baseOffset, position, problem);
  }

  #spanMs(batch: Buffer): number {
    const firstMs = this.firstTimestampMs;
    return firstMs >= 0 ? maxTimestampOf(batch) - firstMs : this.#context.process.wallMs() - this.#openedMs;
  }

  #longestSpanMs(settings: TopicSettings): number {
    const jitterMs = Math.min(settings['segment.jitter.ms'], settings['segment.ms']);
    if (jitterMs > 0) this.#jitter ??= this.#context.random.fraction();
    const spanMs = settings['segment.ms'] - jitterMs * (this.#jitter ?? 0);
    // The cleaner never enters the active segment, so the bound on its lag has to roll it (KIP-354).
    const lagMs = settings['max.compaction.lag.ms'];
    return lagMs < spanMs && settings['cleanup.policy'].includes('compact') ? lagMs : spanMs;
  }
}
