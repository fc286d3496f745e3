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
import type { Task } from '../../runtime/task.ts';
import type { CheckpointedOffsets } from './checkpoints.ts';
import type { ReadLimits, ReadResult } from './cold-read.ts';
import { tryWrite } from './failures.ts';
import { Health } from './health.ts';
import type { EpochEnd, LeaderEpochs } from './leader-epochs.ts';
import type { LocalLog } from './local-log.ts';
import type { AppendOrigin, ProducerState } from './producer-state.ts';
import { estimateBytes, findAborted, readBatches, requireWithin } from './reading.ts';
import type { AbortedTransaction } from './segment-indexes.ts';
import { findByTimestamp, findMaxTimestamp, type TimestampedOffset } from './time-lookup.ts';

const SIZE_LIMITS = [
  ['max.message.bytes', ErrorCode.MESSAGE_TOO_LARGE],
  ['segment.bytes', ErrorCode.RECORD_LIST_TOO_LARGE],
] as const;

const holdsOtherThanOneBatch = (chunk: Buffer): boolean =>
  chunk.length === 0 || sizeOf(chunk) !== chunk.length;

export interface Appended {
  readonly startOffset: number;
  readonly endOffset: number;
  /** -1 unless the topic uses LogAppendTime. For a repeat, Kafka gives the first copy's timestamp on any topic. */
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
  readonly health: Health;
  /** Compaction has been over everything below this. */
  firstDirtyOffset = 0;
  #startOffset = 0;
  #highWatermark = 0;

  constructor(local: LocalLog, onDamaged: (log: Log) => void) {
    ({ topic: this.topic, topicId: this.topicId, partition: this.partition } = local.partition);
    this.local = local;
    this.health = new Health(local, () => onDamaged(this));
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
    return this.health.damage;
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
    this.health.requireUsable();
    const { settings, context } = this.local;
    const batch = origin === 'client' ? validateBatch(given, settings, context.process.wallMs()) : given;
    for (const [name, code] of SIZE_LIMITS) {
      if (batch.length > settings[name])
        throw new KafkaError(code, `The batch has ${batch.length} bytes, and ${name} is ${settings[name]}.`);
    }
    const original = origin === 'client' ? this.producers.findOriginal(batch) : undefined;
    if (original) {
      const { lastOffset, offsetDelta, timestampMs: logAppendTimeMs } = original;
      return {
        startOffset: lastOffset - offsetDelta,
        endOffset: lastOffset + 1,
        logAppendTimeMs,
        repeat: true,
      };
    }
    const startOffset = this.logEndOffset;
    this.producers.check(batch, origin);
    stamp(batch, startOffset, leaderEpoch);
    this.health.attempt(() => this.local.append([batch], settings));
    const logAppendTimeMs = isLogAppendTime(batch) ? maxTimestampOf(batch) : NO_TIMESTAMP;
    return { startOffset, endOffset: this.logEndOffset, logAppendTimeMs, repeat: false };
  }

  /** Keeps the buffers. Their leader has checked them, so only their order is checked here. */
  appendAsFollower(chunks: readonly Buffer[]): void {
    this.health.requireUsable();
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
    else this.health.attempt(() => this.local.append(batches, this.local.settings));
  }

  *flush(): Task {
    this.health.requireSound();
    yield* this.health.attemptTask(this.local.flusher.flushTo(this.logEndOffset));
  }

  /** Ends at once if the batches are in the tail cache. Returns nothing if the log is truncated meanwhile. */
  read(offset: number, limits: ReadLimits): Task<ReadResult> {
    return readBatches(this, offset, limits);
  }

  /** An estimate that reads no file. */
  bytesFrom(offset: number, endOffset: number): number {
    return estimateBytes(this.local, offset, endOffset);
  }

  /** Those that overlap the range, by first offset. */
  abortedTransactions(startOffset: number, endOffset: number): AbortedTransaction[] {
    const aborted = this.health.attempt(() => findAborted(this.local, startOffset, endOffset));
    return aborted.sort((a, b) => a.firstOffset - b.firstOffset);
  }

  offsetForTimestamp(timestampMs: number): Task<TimestampedOffset | undefined> {
    return this.health.attemptTask(findByTimestamp(this, timestampMs));
  }

  maxTimestampOffset(): Task<TimestampedOffset | undefined> {
    return this.health.attemptTask(findMaxTimestamp(this));
  }

  /** The log ends lower than the offset if that lies inside a batch, or in a gap that compaction left. */
  truncateTo(offset: number): void {
    this.health.requireUsable();
    if (offset >= this.logEndOffset) return this.epochs.dropFrom(this.logEndOffset);
    if (offset <= this.logStartOffset) return this.restartAt(offset);
    this.health.change(() => this.local.truncateTo(offset));
    if (this.logEndOffset < this.#startOffset) return this.restartAt(this.#startOffset);
    this.#onEndLowered();
  }

  /** Drops everything, and goes on from the offset. */
  restartAt(offset: number): void {
    this.health.requireUsable();
    this.health.change(() => this.local.restartAt(offset));
    this.#startOffset = offset;
    this.#onEndLowered();
    tryWrite(() => this.local.context.checkpoints.settle());
  }

  /** Puts the records below the offset out of reach, for good. Retention removes their segments later. */
  advanceStart(offset: number): void {
    this.health.requireUsable();
    const startOffset = this.logStartOffset;
    if (offset <= startOffset) return;
    requireWithin(this, offset, this.#highWatermark);
    this.#saveStart(offset);
    this.epochs.dropBelow(offset);
    this.local.emit({ type: 'log-start-advanced', startOffset, endOffset: offset });
  }

  /** Takes up the saved offsets, once the files are recovered. */
  restore({ logStartOffset, highWatermark, firstDirtyOffset }: CheckpointedOffsets): void {
    this.#startOffset = logStartOffset;
    this.#highWatermark = highWatermark;
    this.firstDirtyOffset = firstDirtyOffset;
    if (this.health.isUsable && logStartOffset > this.logEndOffset) {
      // A power cut took more than DeleteRecords had left.
      this.health.change(() => this.local.restartAt(logStartOffset));
    }
    this.epochs.dropBelow(this.logStartOffset);
    this.#onEndLowered();
  }

  /** Moves the files' start back to that of the first batch, while the log's own start stays. */
  #appendAcrossStart(batches: readonly Buffer[], baseOffset: number): void {
    const startOffset = this.logStartOffset;
    this.restartAt(baseOffset);
    try {
      this.health.attempt(() => this.local.append(batches, this.local.settings));
      this.#saveStart(startOffset);
    } catch (error) {
      if (this.health.isUsable) this.restartAt(startOffset);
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
      throw this.health.failure(error, false);
    }
  }

  #onEndLowered(): void {
    this.highWatermark = Math.min(this.#highWatermark, this.logEndOffset);
    this.firstDirtyOffset = Math.min(this.firstDirtyOffset, this.local.active.baseOffset);
    this.local.context.checkpoints.review(this);
  }
}
