import type { CoordinatorEvent } from '../../../shared/events/coordinator.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { lastOffsetOf } from '../../protocol/records/batch.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import type { Announcer } from './announcements.ts';
import { batchOf, entryOf, type Entry, type Producer, type RecordCodec } from './entry.ts';
import { asCoordinatorError, isTooLarge, tryStep } from './errors.ts';
import type { CoordinatorHost, LedPartition } from './host.ts';

/**
 * The state that one partition of an internal topic holds, while this broker leads it.
 *
 * Every entry is applied twice, whether it was just written or is being loaded: as it is appended, to the
 * state that decisions are made on, and as it is committed, to the state that reads are served from.
 * An entry that the log refuses is applied to neither.
 */
export abstract class Shard<R> {
  readonly host: CoordinatorHost;
  readonly #codec: RecordCodec<R>;
  readonly #announcer: Announcer;
  readonly #uncommitted: { entry: Entry<R>; endOffset: number }[] = [];
  readonly #progress = new Signal();
  #log: LedPartition;
  #followedLog: LedPartition | undefined;
  #phase: 'loading' | 'active' | 'closed' = 'loading';

  constructor(host: CoordinatorHost, log: LedPartition, announcer: Announcer, codec: RecordCodec<R>) {
    this.host = host;
    this.#log = log;
    this.#announcer = announcer;
    this.#codec = codec;
  }

  protected abstract applyAppended(entry: Entry<R>): void;
  /** `isNews` unless an earlier coordinator has had the entry's events sent. */
  protected abstract applyCommitted(entry: Entry<R>, isNews: boolean): void;
  protected abstract onLoaded(): void;

  get phase(): 'loading' | 'active' | 'closed' {
    return this.#phase;
  }

  get partition(): number {
    return this.#log.partition;
  }

  get coordinatorEpoch(): number {
    return this.#log.leaderEpoch;
  }

  *load(): Task {
    let endOffset = 0;
    const errorCode = yield* this.#log.replay((batch) => {
      const entry = entryOf(this.#codec, batch);
      endOffset = lastOffsetOf(batch) + 1;
      this.applyAppended(entry);
      if (this.#uncommitted.length === 0 && endOffset <= this.#log.highWatermark)
        this.#commit(entry, endOffset);
      else this.#uncommitted.push({ entry, endOffset });
    });
    if (errorCode !== ErrorCode.NONE) this.close();
    if (this.#phase === 'closed') return;
    this.#phase = 'active';
    this.#announcer.onLoaded(this.coordinatorEpoch, endOffset);
    this.onLoaded();
    this.#followCommits();
  }

  /** The same leader in a new epoch has the same log, so the state stands. */
  continueWith(log: LedPartition): void {
    this.#log = log;
    this.#followCommits();
  }

  close(): void {
    this.#phase = 'closed';
    this.#progress.notify();
  }

  announce(event: CoordinatorEvent): void {
    if (this.#announcer.speaksFor(this.coordinatorEpoch)) this.host.emit(event);
  }

  /** Appends the records as one batch, so that all or none survive. Throws KafkaError. */
  write(records: readonly R[], producer?: Producer): void {
    const errorCode = this.#tryAppend(records, producer);
    if (errorCode !== ErrorCode.NONE) throw new KafkaError(asCoordinatorError(errorCode));
  }

  /** Like `write`, but returns the error code. */
  tryWrite(records: readonly R[]): number {
    return asCoordinatorError(this.#tryAppend(records));
  }

  /** For records that each make sense alone: in order, in as many batches as it takes. Returns an error code. */
  tryWriteInParts(records: readonly R[]): number {
    const errorCode = this.#tryAppend(records);
    if (!isTooLarge(errorCode) || records.length === 1) return asCoordinatorError(errorCode);
    const half = records.length >> 1;
    return this.tryWriteInParts(records.slice(0, half)) || this.tryWriteInParts(records.slice(half));
  }

  /** Returns the offset after the marker. Throws the log's own errors, which its sender expects. */
  writeMarker(batch: Buffer): number {
    return this.#append(batch, entryOf(this.#codec, batch));
  }

  /** Waits until all that is written so far is committed. Returns an error code. */
  *settled(timeoutMs = this.host.settings['offsets.commit.timeout.ms']): Task<number> {
    const endOffset = this.#uncommitted.at(-1)?.endOffset ?? -1;
    const isCommitted = (): boolean => (this.#uncommitted[0]?.endOffset ?? Infinity) > endOffset;
    const isClosed = (): boolean => this.#phase === 'closed';
    yield* until(this.host.process, [this.#progress], () => isCommitted() || isClosed(), timeoutMs);
    if (isCommitted()) return ErrorCode.NONE;
    return isClosed() ? ErrorCode.NOT_COORDINATOR : ErrorCode.COORDINATOR_NOT_AVAILABLE;
  }

  /** Holds an answer back until what it was decided on is committed. Throws KafkaError. */
  *onceCommitted<T>(answer: T, timeoutMs?: number): Task<T> {
    const errorCode = yield* this.settled(timeoutMs);
    if (errorCode !== ErrorCode.NONE) throw new KafkaError(errorCode);
    return answer;
  }

  #tryAppend(records: readonly R[], producer?: Producer): number {
    if (records.length === 0) return ErrorCode.NONE;
    const { process, settings } = this.host;
    const options = {
      timestampMs: process.wallMs(),
      maxBytes: settings['socket.request.max.bytes'],
      producer,
    };
    const entry = { records, producerId: producer?.producerId };
    return tryStep(() => this.#append(batchOf(this.#codec, records, options), entry));
  }

  #append(batch: Buffer, entry: Entry<R>): number {
    if (this.#phase !== 'active') throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    const endOffset = this.#log.append(batch);
    this.applyAppended(entry);
    this.#uncommitted.push({ entry, endOffset });
    this.#followCommits();
    return endOffset;
  }

  #followCommits(): void {
    if (this.#followedLog === this.#log || this.#uncommitted.length === 0) return;
    const log = (this.#followedLog = this.#log);
    // Never inside a write, so that no waiter resumes in the middle of another's decision.
    this.host.process.soon(() => start(this.#applyCommits(log)));
  }

  *#applyCommits(log: LedPartition): Task {
    for (let next = this.#uncommitted[0]; next; next = this.#uncommitted[0]) {
      const errorCode = yield* log.committed(next.endOffset, Infinity);
      if (errorCode !== ErrorCode.NONE && errorCode !== ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND) return;
      if (this.#phase === 'closed' || this.#log !== log) return;
      this.#uncommitted.shift();
      this.#commit(next.entry, next.endOffset);
      this.#progress.notify();
    }
    this.#followedLog = undefined;
  }

  #commit(entry: Entry<R>, endOffset: number): void {
    this.applyCommitted(entry, this.#announcer.claim(this.coordinatorEpoch, endOffset));
  }
}
