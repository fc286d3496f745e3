import { INT_MAX } from '../../../shared/settings/setting.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import {
  baseOffsetOf,
  baseSequenceOf,
  isControl,
  isTransactional,
  lastOffsetDeltaOf,
  lastOffsetOf,
  lastSequenceOf,
  maxTimestampOf,
  producerEpochOf,
  producerIdOf,
} from '../../protocol/records/batch.ts';
import { readMarker } from '../../protocol/records/marker.ts';
import type { AbortedTransaction } from './segment-indexes.ts';

/** As many as an idempotent producer may have in flight. */
const REMEMBERED_BATCHES = 5;

/** A coordinator writes markers and transactional offset commits, which carry no sequence. */
export type AppendOrigin = 'client' | 'coordinator';

export interface RememberedBatch {
  readonly lastSequence: number;
  readonly lastOffset: number;
  readonly offsetDelta: number;
  readonly timestampMs: number;
}

export interface Producer {
  readonly producerId: number;
  producerEpoch: number;
  /** Of its latest marker, or -1. */
  coordinatorEpoch: number;
  lastTimestampMs: number;
  /** Of its open transaction. */
  transactionStartOffset: number | undefined;
  /** The latest of this epoch, oldest first. */
  batches: RememberedBatch[];
}

/** What a log knows of its idempotent and transactional producers (KIP-98). It follows from the batches alone. */
export class ProducerState implements Iterable<Readonly<Producer>> {
  readonly #producers = new Map<number, Producer>();
  /** The first offsets of the open transactions, in order. */
  readonly #openFrom: Set<number>;
  /** Ended, by a marker that may yet be truncated. Both offsets rise along the list. */
  readonly #unreplicated: { firstOffset: number; lastOffset: number }[] = [];

  constructor(producers: readonly Producer[] = []) {
    for (const producer of producers) this.#producers.set(producer.producerId, producer);
    const starts = producers.flatMap((producer) => producer.transactionStartOffset ?? []);
    this.#openFrom = new Set(starts.sort((a, b) => a - b));
  }

  [Symbol.iterator](): Iterator<Readonly<Producer>> {
    return this.#producers.values();
  }

  get(producerId: number): Readonly<Producer> | undefined {
    return this.#producers.get(producerId);
  }

  hasOpenTransaction(producerId: number, producerEpoch: number): boolean {
    const producer = this.#producers.get(producerId);
    return producer?.producerEpoch === producerEpoch && producer.transactionStartOffset !== undefined;
  }

  /** Infinity if every transaction is settled. */
  get firstUnstableOffset(): number {
    return Math.min(this.#firstOpenOffset, this.#unreplicated[0]?.firstOffset ?? Infinity);
  }

  get #firstOpenOffset(): number {
    return this.#openFrom.size === 0 ? Infinity : (this.#openFrom.values().next().value ?? Infinity);
  }

  /** The earlier copy, if the batch is a retry of one that was written. */
  findOriginal(batch: Buffer): RememberedBatch | undefined {
    const producer = this.#producers.get(producerIdOf(batch));
    if (producer?.producerEpoch !== producerEpochOf(batch)) return undefined;
    const lastSequence = lastSequenceOf(batch);
    const offsetDelta = lastOffsetDeltaOf(batch);
    return producer.batches.find(
      (seen) => seen.lastSequence === lastSequence && seen.offsetDelta === offsetDelta,
    );
  }

  /** Throws unless a leader may append the batch next. */
  check(batch: Buffer, origin: AppendOrigin): void {
    const producerId = producerIdOf(batch);
    if (producerId < 0) return;
    const producer = this.#producers.get(producerId);
    const epoch = producerEpochOf(batch);
    if (producer && epoch < producer.producerEpoch) {
      const message = `Producer ${producerId} wrote in epoch ${epoch}, but has reached ${producer.producerEpoch}.`;
      throw new KafkaError(ErrorCode.INVALID_PRODUCER_EPOCH, message);
    }
    if (isControl(batch)) {
      if ((readMarker(batch)?.coordinatorEpoch ?? Infinity) >= (producer?.coordinatorEpoch ?? -1)) return;
      const message = `A newer coordinator has written for producer ${producerId}.`;
      throw new KafkaError(ErrorCode.TRANSACTION_COORDINATOR_FENCED, message);
    }
    const expected = origin === 'client' ? expectedSequence(producer, epoch) : undefined;
    if (expected !== undefined && expected !== baseSequenceOf(batch)) {
      const message = `Producer ${producerId} sent sequence ${baseSequenceOf(batch)}, but ${expected} is next.`;
      throw new KafkaError(ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER, message);
    }
    if (producer?.transactionStartOffset !== undefined && !isTransactional(batch)) {
      const message = `Producer ${producerId} wrote outside the transaction that it has open.`;
      throw new KafkaError(ErrorCode.INVALID_TXN_STATE, message);
    }
  }

  /** Takes in the log's next batch. Returns the transaction that it aborts, if any. */
  apply(batch: Buffer): AbortedTransaction | undefined {
    if (producerIdOf(batch) < 0) return undefined;
    if (isControl(batch)) return this.#endTransaction(batch);
    const producer = this.#writerOf(batch);
    if (producer.batches.length === REMEMBERED_BATCHES) producer.batches.shift();
    producer.batches.push({
      lastSequence: lastSequenceOf(batch),
      lastOffset: lastOffsetOf(batch),
      offsetDelta: lastOffsetDeltaOf(batch),
      timestampMs: producer.lastTimestampMs,
    });
    if (isTransactional(batch) && producer.transactionStartOffset === undefined) {
      producer.transactionStartOffset = baseOffsetOf(batch);
      this.#openFrom.add(producer.transactionStartOffset);
    }
    return undefined;
  }

  onHighWatermark(highWatermark: number): void {
    if ((this.#unreplicated[0]?.lastOffset ?? Infinity) >= highWatermark) return;
    const settled = this.#unreplicated.findLastIndex(({ lastOffset }) => lastOffset < highWatermark);
    this.#unreplicated.splice(0, settled + 1);
  }

  /** Retention and compaction never remove a producer (KIP-360). Only time does. */
  expire(lastSeenByMs: number): void {
    for (const { producerId, transactionStartOffset, lastTimestampMs } of this.#producers.values()) {
      if (transactionStartOffset === undefined && lastTimestampMs <= lastSeenByMs)
        this.#producers.delete(producerId);
    }
  }

  #endTransaction(batch: Buffer): AbortedTransaction | undefined {
    const marker = readMarker(batch);
    if (!marker) return undefined;
    const producer = this.#writerOf(batch);
    const { producerId, transactionStartOffset: firstOffset } = producer;
    producer.coordinatorEpoch = marker.coordinatorEpoch;
    producer.transactionStartOffset = undefined;
    if (firstOffset === undefined) return undefined;

    const lastOffset = lastOffsetOf(batch);
    this.#openFrom.delete(firstOffset);
    // Those that began later and ended sooner can no longer be what holds the last stable offset.
    while ((this.#unreplicated.at(-1)?.firstOffset ?? -1) > firstOffset) this.#unreplicated.pop();
    this.#unreplicated.push({ firstOffset, lastOffset });
    if (marker.committed) return undefined;
    const lastStableOffset = Math.min(this.#firstOpenOffset, lastOffset + 1);
    return { producerId, firstOffset, lastOffset, lastStableOffset };
  }

  #writerOf(batch: Buffer): Producer {
    const producerId = producerIdOf(batch);
    const producerEpoch = producerEpochOf(batch);
    let producer = this.#producers.get(producerId);
    if (!producer) {
      producer = {
        producerId,
        producerEpoch,
        coordinatorEpoch: -1,
        lastTimestampMs: -1,
        transactionStartOffset: undefined,
        batches: [],
      };
      this.#producers.set(producerId, producer);
    }
    if (producer.producerEpoch !== producerEpoch) producer.batches = [];
    producer.producerEpoch = producerEpoch;
    producer.lastTimestampMs = maxTimestampOf(batch);
    return producer;
  }
}

/** Undefined for a stranger, whose state may have expired: any sequence will do. */
function expectedSequence(producer: Producer | undefined, epoch: number): number | undefined {
  if (!producer) return undefined;
  if (epoch !== producer.producerEpoch) return 0;
  return ((producer.batches.at(-1)?.lastSequence ?? -1) + 1) & INT_MAX;
}
