import * as Batch from '../../protocol/records/batch.ts';
import { BatchBuilder } from '../../protocol/records/builder.ts';
import { readRecords } from '../../protocol/records/reader.ts';
import type { LogRecord } from '../../protocol/records/record.ts';
import type { KeyMap } from './key-map.ts';
import type { ProducerState } from './producer-state.ts';
import type { AbortedTransaction } from './segment-indexes.ts';

/** Keeps an event small, however many records go. */
const MAX_LISTED_RANGES = 10_000;

export class OffsetRanges {
  readonly list: { startOffset: number; endOffset: number }[] = [];
  count = 0;
  exact = true;

  add(offset: number): void {
    const last = this.list.at(-1);
    this.count++;
    if (last?.endOffset !== offset && this.list.length === MAX_LISTED_RANGES) this.exact = false;
    if (last && (last.endOffset === offset || !this.exact)) last.endOffset = offset + 1;
    else this.list.push({ startOffset: offset, endOffset: offset + 1 });
  }
}

/** Tells the batches of aborted transactions from the rest. It must be asked in the order of the log. */
export class AbortedBatches {
  /** Latest first. */
  readonly #byProducer: Map<number, AbortedTransaction[]>;

  constructor(aborted: readonly AbortedTransaction[]) {
    this.#byProducer = Map.groupBy(aborted.toReversed(), (transaction) => transaction.producerId);
  }

  /** The aborted transaction that the batch belongs to or ends. */
  transactionOf(batch: Buffer): AbortedTransaction | undefined {
    const transactions = Batch.isTransactional(batch)
      ? this.#byProducer.get(Batch.producerIdOf(batch))
      : undefined;
    const offset = Batch.baseOffsetOf(batch);
    while (transactions && (transactions.at(-1)?.lastOffset ?? Infinity) < offset) transactions.pop();
    const next = transactions?.at(-1);
    return next && next.firstOffset <= offset ? next : undefined;
  }
}

export interface SieveRules {
  readonly keys: KeyMap;
  readonly producers: ProducerState;
  readonly wallMs: number;
  readonly deleteRetentionMs: number;
}

/** Decides what one cleaning keeps of each batch. It must see them all, in order, from the start of the log. */
export class Sieve {
  removed = new OffsetRanges();
  expiredTombstones = new OffsetRanges();
  readonly #rules: SieveRules;
  /** Producers with a batch since their last marker. A marker stays for as long as one is in the log. */
  readonly #inTransaction = new Set<number>();

  constructor(rules: SieveRules) {
    this.#rules = rules;
  }

  /** Returns the same buffer if nothing changes. A segment's last batch always stays, if only as a header. */
  sift(batch: Buffer, isAborted: boolean, isLast: boolean): Buffer | undefined {
    if (Batch.baseOffsetOf(batch) >= this.#rules.keys.endOffset) return batch;
    if (Batch.isControl(batch)) return this.#siftMarker(batch, isLast);
    if (Batch.isTransactional(batch)) this.#inTransaction.add(Batch.producerIdOf(batch));

    const records = readRecords(batch);
    const isExpired = this.#isExpired(batch);
    const kept = records.filter((record) => {
      const isLatest = !isAborted && this.#rules.keys.isLatest(record);
      if (isLatest && (record.value !== null || !isExpired)) return true;
      if (isLatest) this.expiredTombstones.add(record.offset);
      this.removed.add(record.offset);
      return false;
    });
    // A producer's last batch holds its sequence, for a replica that has nothing but the log to go by.
    const lastOfProducer = this.#rules.producers.get(Batch.producerIdOf(batch))?.batches.at(-1);
    if (kept.length === 0 && !isLast && lastOfProducer?.lastOffset !== Batch.lastOffsetOf(batch))
      return undefined;
    const needsHorizon =
      Batch.deleteHorizonOf(batch) === undefined && kept.some(({ value }) => value === null);
    if (kept.length === records.length && !needsHorizon) return batch;
    return rewrite(batch, kept, needsHorizon ? this.#newHorizonMs : Batch.deleteHorizonOf(batch));
  }

  /** Like a tombstone, a marker gets a horizon once its transaction's batches are gone, and goes after that. */
  #siftMarker(batch: Buffer, isLast: boolean): Buffer | undefined {
    const producerId = Batch.producerIdOf(batch);
    if (this.#inTransaction.delete(producerId)) return batch;
    if (Batch.deleteHorizonOf(batch) === undefined)
      return rewrite(batch, readRecords(batch), this.#newHorizonMs);
    const producer = this.#rules.producers.get(producerId);
    const holdsEpoch =
      producer?.batches.length === 0 && producer.producerEpoch === Batch.producerEpochOf(batch);
    return isLast || holdsEpoch || !this.#isExpired(batch) ? batch : undefined;
  }

  get #newHorizonMs(): number {
    return this.#rules.wallMs + this.#rules.deleteRetentionMs;
  }

  #isExpired(batch: Buffer): boolean {
    return (Batch.deleteHorizonOf(batch) ?? Infinity) <= this.#rules.wallMs;
  }
}

/** The batch with fewer records or a horizon (KIP-534). It keeps its offsets, its sequence and its codec. */
function rewrite(batch: Buffer, records: readonly LogRecord[], deleteHorizonMs: number | undefined): Buffer {
  const baseOffset = Batch.baseOffsetOf(batch);
  const isEmpty = records.length === 0;
  const builder = new BatchBuilder({
    baseOffset,
    lastOffsetDelta: Batch.lastOffsetDeltaOf(batch),
    leaderEpoch: Batch.leaderEpochOf(batch),
    producerId: Batch.producerIdOf(batch),
    producerEpoch: Batch.producerEpochOf(batch),
    baseSequence: Batch.baseSequenceOf(batch),
    transactional: Batch.isTransactional(batch),
    control: Batch.isControl(batch),
    logAppendTime: Batch.isLogAppendTime(batch),
    ...(isEmpty
      ? { maxTimestampMs: Batch.maxTimestampOf(batch) }
      : { codec: Batch.codecOf(batch), deleteHorizonMs }),
  });
  for (const record of records) builder.add(record, record.offset - baseOffset);
  return builder.build();
}
