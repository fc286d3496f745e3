import type { PartitionRef } from '../../../shared/events/cluster.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import {
  baseOffsetOf,
  isLogAppendTime,
  lastOffsetOf,
  maxTimestampOf,
  NO_TIMESTAMP,
  sizeOf,
  splitBatches,
  stamp,
} from '../../protocol/records/batch.ts';
import { validateBatch } from '../../protocol/records/validate.ts';
import { DiskError } from '../../runtime/file-system.ts';
import type { Task } from '../../runtime/task.ts';
import type { CheckpointedOffsets } from './checkpoints.ts';
import { readSegment, type ReadLimits, type ReadResult } from './cold-read.ts';
import { DamageError, storageError, tryWrite } from './failures.ts';
import { DAMAGED, offsetFile } from './file-names.ts';
import type { EpochEnd, LeaderEpochs } from './leader-epochs.ts';
import type { LocalLog } from './local-log.ts';
import type { AppendOrigin, ProducerState } from './producer-state.ts';
import { readAsEvents } from './scan.ts';
import type { AbortedTransaction } from './segment-indexes.ts';
import { findByTimestamp, findMaxTimestamp, type TimestampedOffset } from './time-lookup.ts';

export interface Appended {
  readonly startOffset: number;
  readonly endOffset: number;
  /** -1 unless the topic uses LogAppendTime. */
  readonly logAppendTimeMs: number;
  /** The batch is a retry. Nothing was written, and the offsets are those of the first copy. */
  readonly repeat: boolean;
}

/** One replica's log, as its broker uses it. Whatever fails throws a KafkaError. */
export class Log implements PartitionRef {
  readonly topic: string;
  readonly topicId: string;
  readonly partition: number;
  readonly local: LocalLog;
  /** Compaction has been over everything below this. */
  firstDirtyOffset = 0;
  readonly #onDamaged: (log: Log) => void;
  #startOffset = 0;
  #highWatermark = 0;
  #damage: string | undefined;
  #closed = false;

  constructor(local: LocalLog, onDamaged: (log: Log) => void) {
    ({ topic: this.topic, topicId: this.topicId, partition: this.partition } = local.partition);
    this.local = local;
    this.#onDamaged = onDamaged;
  }

  get logStartOffset(): number {
    return Math.max(this.#startOffset, this.local.firstOffset);
  }

  get logEndOffset(): number {
    return this.local.endOffset;
  }

  get highWatermark(): number {
    return this.#highWatermark;
  }

  set highWatermark(offset: number) {
    const clamped = Math.max(this.logStartOffset, Math.min(offset, this.logEndOffset));
    if (clamped !== this.#highWatermark) this.local.context.checkpoints.highWatermarkMoved = true;
    this.#highWatermark = clamped;
    this.producers.onHighWatermark(clamped);
  }

  get lastStableOffset(): number {
    return Math.max(this.logStartOffset, Math.min(this.#highWatermark, this.producers.firstUnstableOffset));
  }

  get sizeBytes(): number {
    return this.local.segments.reduce((sum, segment) => sum + segment.sizeBytes, 0);
  }

  get epochs(): LeaderEpochs {
    return this.local.epochs;
  }

  /** A new object after each truncation, so do not keep it. */
  get producers(): ProducerState {
    return this.local.producers;
  }

  /** Why the log takes no reads or writes, naming the file. */
  get damage(): string | undefined {
    return this.#damage;
  }

  get isUsable(): boolean {
    return !this.#closed && this.#damage === undefined;
  }

  /** flush.messages is reached, so the owner must wait for `flush` before it vouches for the records. */
  get flushDue(): boolean {
    return this.logEndOffset - this.local.flusher.flushedOffset >= this.local.settings['flush.messages'];
  }

  endOffsetForEpoch(epoch: number): EpochEnd | undefined {
    return this.epochs.endOf(epoch, this.logEndOffset);
  }

  /** Stamps the buffer and keeps it. A coordinator's batches are our own work, and are not validated. */
  appendAsLeader(given: Buffer, leaderEpoch: number, origin: AppendOrigin): Appended {
    this.#requireUsable();
    const { settings, context } = this.local;
    const batch = origin === 'client' ? validateBatch(given, settings, context.process.wallMs()) : given;
    for (const [name, code] of SIZE_LIMITS) {
      if (batch.length > settings[name])
        throw new KafkaError(code, `The batch has ${batch.length} bytes, and ${name} is ${settings[name]}.`);
    }
    const original = origin === 'client' ? this.producers.findOriginal(batch) : undefined;
    if (original) {
      const { lastOffset, offsetDelta, timestampMs } = original;
      const logAppendTimeMs = isLogAppendTime(batch) ? timestampMs : NO_TIMESTAMP;
      return {
        startOffset: lastOffset - offsetDelta,
        endOffset: lastOffset + 1,
        logAppendTimeMs,
        repeat: true,
      };
    }
    const startOffset = this.logEndOffset;
    this.producers.check(batch, origin, startOffset);
    stamp(batch, startOffset, leaderEpoch);
    this.#attempt(() => this.local.append([batch], settings));
    const logAppendTimeMs = isLogAppendTime(batch) ? maxTimestampOf(batch) : NO_TIMESTAMP;
    return { startOffset, endOffset: this.logEndOffset, logAppendTimeMs, repeat: false };
  }

  /** Keeps the buffers. Their leader has checked them, so only their order is checked here. */
  appendAsFollower(chunks: readonly Buffer[]): void {
    this.#requireUsable();
    const batches = chunks.some(holdsOtherThanOneBatch) ? chunks.flatMap(splitBatches) : chunks;
    const [first] = batches;
    if (!first) return;
    const startOffset = this.logStartOffset;
    // DeleteRecords can leave a leader's log starting in the middle of a batch.
    const straddlesStart =
      startOffset === this.logEndOffset &&
      baseOffsetOf(first) < startOffset &&
      lastOffsetOf(first) >= startOffset;
    let endOffset = straddlesStart ? 0 : this.logEndOffset;
    for (const batch of batches) {
      if (baseOffsetOf(batch) < endOffset) {
        const message = `A batch at offset ${baseOffsetOf(batch)} cannot follow a log that ends at ${endOffset}.`;
        throw new KafkaError(ErrorCode.OFFSET_OUT_OF_RANGE, message);
      }
      endOffset = lastOffsetOf(batch) + 1;
    }
    if (straddlesStart) this.#appendAcrossStart(batches, baseOffsetOf(first));
    else this.#attempt(() => this.local.append(batches, this.local.settings));
  }

  *flush(): Task {
    if (this.#damage !== undefined) throw storageError(this.#damage);
    try {
      yield* this.local.flusher.flushTo(this.logEndOffset);
    } catch (error) {
      throw this.failure(error);
    }
  }

  /** Ends at once if the batches are in the tail cache. Returns nothing if the log is truncated meanwhile. */
  *read(offset: number, limits: ReadLimits): Task<ReadResult> {
    const { local } = this;
    const { truncations } = local;
    for (;;) {
      this.#requireUsable();
      if (local.truncations !== truncations) return { chunks: [], nextOffset: offset };
      this.#requireWithin(offset, this.logStartOffset, this.logEndOffset);
      if (offset >= Math.min(limits.endOffset, this.logEndOffset)) return { chunks: [], nextOffset: offset };
      const result = local.tail.read(offset, limits) ?? (yield* this.#readCold(offset, limits));
      if (result) return result;
    }
  }

  /** Exact for recent batches. Otherwise it takes the batches of a segment to be of one size. */
  bytesFrom(offset: number, endOffset: number): number {
    if (offset >= endOffset) return 0;
    const { local } = this;
    const shareOf = ({ baseOffset, endOffset: segmentEnd }: { baseOffset: number; endOffset: number }) =>
      Math.max(0, Math.min(endOffset, segmentEnd) - Math.max(offset, baseOffset)) /
      (segmentEnd - baseOffset || 1);
    return (
      local.tail.bytesFrom(offset, endOffset) ??
      local.segments.reduce((sum, segment) => sum + Math.ceil(shareOf(segment) * segment.sizeBytes), 0)
    );
  }

  /** Those that have records or their marker in the range, by first offset. */
  abortedTransactions(startOffset: number, endOffset: number): AbortedTransaction[] {
    const found: AbortedTransaction[] = [];
    this.#attempt(() => {
      for (const segment of this.local.segments.slice(this.local.indexOfSegment(startOffset))) {
        for (const aborted of segment.indexes.abortedFrom(startOffset)) {
          if (aborted.firstOffset < endOffset) found.push(aborted);
          if (aborted.lastStableOffset >= endOffset) return;
        }
      }
    });
    return found.sort((a, b) => a.firstOffset - b.firstOffset);
  }

  offsetForTimestamp(timestampMs: number): Task<TimestampedOffset | undefined> {
    return this.attemptTask(findByTimestamp(this, timestampMs));
  }

  maxTimestampOffset(): Task<TimestampedOffset | undefined> {
    return this.attemptTask(findMaxTimestamp(this));
  }

  /** The log ends lower than the offset if that lies inside a batch, or in a gap that compaction left. */
  truncateTo(offset: number): void {
    this.#requireUsable();
    if (offset >= this.logEndOffset) return this.epochs.dropFrom(this.logEndOffset);
    if (offset <= this.logStartOffset) return this.restartAt(offset);
    this.change(() => this.local.truncateTo(offset));
    if (this.logEndOffset < this.#startOffset) return this.restartAt(this.#startOffset);
    this.#onEndLowered();
  }

  /** Drops everything, and goes on from the offset. */
  restartAt(offset: number): void {
    this.#requireUsable();
    this.change(() => this.local.restartAt(offset));
    this.#startOffset = offset;
    this.#onEndLowered();
    tryWrite(() => this.local.context.checkpoints.settle());
  }

  /** Puts the records below the offset out of reach, for good. Retention removes their segments later. */
  advanceStart(offset: number): void {
    this.#requireUsable();
    const startOffset = this.logStartOffset;
    if (offset <= startOffset) return;
    this.#requireWithin(offset, startOffset, this.#highWatermark);
    this.#saveStart(offset);
    this.epochs.dropBelow(offset);
    this.local.emit({ type: 'log-start-advanced', startOffset, endOffset: offset });
  }

  /** Takes up the saved offsets, once the files are recovered. */
  restore({ logStartOffset, highWatermark, firstDirtyOffset }: CheckpointedOffsets): void {
    this.#startOffset = logStartOffset;
    this.#highWatermark = highWatermark;
    this.firstDirtyOffset = firstDirtyOffset;
    if (this.isUsable && logStartOffset > this.logEndOffset) {
      // A power cut took more than DeleteRecords had left.
      this.change(() => this.local.restartAt(logStartOffset));
    }
    this.epochs.dropBelow(this.logStartOffset);
    this.#onEndLowered();
  }

  close(): void {
    this.#closed = true;
  }

  /** What to throw for a failure of the files. Unless it is one that passes, the log is now damaged. */
  failure(error: unknown, isFatal = error instanceof DiskError && !error.isShortage): unknown {
    if (!(error instanceof DiskError || error instanceof DamageError)) return error;
    if (this.isUsable && (isFatal || error instanceof DamageError)) {
      const { context, folder } = this.local;
      this.#damage = error.message;
      context.unsaved.delete(this.local);
      if (error instanceof DamageError)
        tryWrite(() => folder.createEmpty(offsetFile(folder.path, error.baseOffset, DAMAGED)));
      this.local.emit({ type: 'log-damaged', damage: error.message });
      this.#onDamaged(this);
    }
    return storageError(error.message);
  }

  /** Undefined if the read has to start over. */
  *#readCold(offset: number, limits: ReadLimits): Task<ReadResult | undefined> {
    const { local } = this;
    const { truncations } = local;
    const segment = local.segments[local.indexOfSegment(offset)] ?? local.active;
    const isVoid = (): boolean => segment.retired || local.truncations !== truncations || !this.isUsable;
    let result: ReadResult | undefined;
    try {
      const bookmark = segment.indexes.bookmarkFor(offset);
      result = yield* readSegment(readAsEvents(local.context), segment, bookmark, offset, limits);
    } catch (error) {
      if (!isVoid()) throw this.failure(error);
    }
    if (isVoid() || offset < this.logStartOffset) return undefined;
    if (!result) this.change(() => local.rebuildIndexes(segment));
    return result;
  }

  /** Moves the files' start back to that of the first batch, while the log's own start stays. */
  #appendAcrossStart(batches: readonly Buffer[], baseOffset: number): void {
    const startOffset = this.logStartOffset;
    this.restartAt(baseOffset);
    try {
      this.#attempt(() => this.local.append(batches, this.local.settings));
      this.#saveStart(startOffset);
    } catch (error) {
      if (this.isUsable) this.restartAt(startOffset);
      throw error;
    }
    this.epochs.dropBelow(startOffset);
    this.highWatermark = startOffset;
  }

  #saveStart(offset: number): void {
    const before = this.#startOffset;
    this.#startOffset = offset;
    try {
      this.local.context.checkpoints.save('logStartOffset');
    } catch (error) {
      this.#startOffset = before;
      throw this.failure(error, false);
    }
  }

  #onEndLowered(): void {
    this.highWatermark = Math.min(this.#highWatermark, this.logEndOffset);
    this.firstDirtyOffset = Math.min(this.firstDirtyOffset, this.local.active.baseOffset);
    this.local.context.checkpoints.review(this);
  }

  #requireUsable(): void {
    if (this.#damage !== undefined) throw storageError(this.#damage);
    if (this.#closed) throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER, 'The log is closed.');
  }

  #requireWithin(offset: number, min: number, max: number): void {
    if (offset >= min && offset <= max) return;
    const message = `Offset ${offset} of ${this.topic}-${this.partition} is outside ${min} to ${max}.`;
    throw new KafkaError(ErrorCode.OFFSET_OUT_OF_RANGE, message);
  }

  /** For work that leaves the log as it was if it fails. */
  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      throw this.failure(error);
    }
  }

  *attemptTask<T>(task: Task<T>): Task<T> {
    try {
      return yield* task;
    } catch (error) {
      throw this.failure(error);
    }
  }

  /** For work that cannot be left half done. It needs no room on the disk. */
  change(work: () => void): void {
    try {
      work();
    } catch (error) {
      throw this.failure(error, true);
    }
  }
}

const SIZE_LIMITS = [
  ['max.message.bytes', ErrorCode.MESSAGE_TOO_LARGE],
  ['segment.bytes', ErrorCode.RECORD_LIST_TOO_LARGE],
] as const;

const holdsOtherThanOneBatch = (chunk: Buffer): boolean =>
  chunk.length === 0 || sizeOf(chunk) !== chunk.length;
