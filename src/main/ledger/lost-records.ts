import type { PartitionRef, ProducedBatch } from '../../shared/events/cluster.ts';
import type { Finding, FindingRecord, RecordRange } from '../../shared/ledger/findings.ts';
import type { RecordPlace } from '../../shared/ledger/journey.ts';
import { RecordCursor } from '../protocol/records/reader.ts';
import type { Clock } from '../runtime/clock.ts';
import { KEPT_RECORDS, type PartitionLedger } from './partition.ts';
import { briefOf } from './payload.ts';
import type { Unarrived } from './retries.ts';
import { countOf, overlaps, pageOf } from './spans.ts';
import type { LedgerStore } from './store.ts';

const MIB = 1024 * 1024;
const WINDOW_BYTES = 8 * MIB;
/** What a batch costs to keep, beside its bytes. */
const OVERHEAD_BYTES = 300;
/** Copying every batch of a heavy load would slow the brokers, so past this rate contents go unrecorded. */
const BYTES_PER_SECOND = 4 * MIB;

interface RecentBatch extends RecordRange {
  readonly topicId: string;
  readonly partition: number;
  readonly bytes: Buffer;
  /** Its records are in the store. */
  rescued: boolean;
}

/** No log has a lost record, so its key and value come from a bounded window of recent batches. */
export class LostRecords {
  readonly #clock: Clock;
  readonly #store: LedgerStore;
  /** Two halves: when the newer is full, the older is dropped. */
  #older: RecentBatch[] = [];
  #newer: RecentBatch[] = [];
  #newerBytes = 0;
  #second = 0;
  #bytesThisSecond = 0;
  readonly #rescuedByFinding = new Map<number, number>();

  constructor(clock: Clock, store: LedgerStore) {
    this.#clock = clock;
    this.#store = store;
  }

  onAppended({ replica, leaderEpoch, startOffset, endOffset, bytes }: ProducedBatch): void {
    const second = Math.floor(this.#clock.nowMs() / 1000);
    if (second !== this.#second) [this.#second, this.#bytesThisSecond] = [second, 0];
    const costBytes = bytes.length + OVERHEAD_BYTES;
    if ((this.#bytesThisSecond += costBytes) > BYTES_PER_SECOND) return;
    if ((this.#newerBytes += costBytes) > WINDOW_BYTES / 2)
      [this.#older, this.#newer, this.#newerBytes] = [this.#newer, [], costBytes];
    const { topicId, partition } = replica;
    this.#newer.push({
      topicId,
      partition,
      leaderEpoch,
      startOffset,
      endOffset,
      bytes: Buffer.from(bytes),
      rescued: false,
    });
  }

  /** The batches that the partition took last before these records, as far as the window has them. */
  before({ topicId, partition }: PartitionRef, { startOffset }: RecordRange, count: number): Buffer[] {
    return [...this.#older, ...this.#newer]
      .filter(
        (batch) =>
          batch.topicId === topicId && batch.partition === partition && batch.endOffset <= startOffset,
      )
      .slice(-count)
      .map(({ bytes }) => bytes);
  }

  contentOf(ref: PartitionRef, { leaderEpoch, offset }: RecordPlace): FindingRecord['content'] {
    return this.#read(ref, `${leaderEpoch}:${offset}`);
  }

  clear(): void {
    this.#rescuedByFinding.clear();
    for (const batch of [...this.#older, ...this.#newer]) batch.rescued = false;
    this.#store.clearRecords();
  }

  /** Stores the first records of a finding, while the window has them. */
  rescue(ref: PartitionRef, { id, ranges }: Finding): void {
    let rescued = this.#rescuedByFinding.get(id) ?? 0;
    for (const batch of [...this.#older, ...this.#newer]) {
      if (rescued >= KEPT_RECORDS) break;
      if (batch.rescued || batch.topicId !== ref.topicId || batch.partition !== ref.partition) continue;
      if (!overlaps(ranges, batch)) continue;
      batch.rescued = true;
      const placeOf = (index: number): string => `${batch.leaderEpoch}:${batch.startOffset + index}`;
      rescued += this.#keep(ref, batch.bytes, KEPT_RECORDS - rescued, placeOf);
    }
    this.#rescuedByFinding.set(id, rescued);
  }

  keepUnarrived(
    ref: PartitionRef,
    { producer, brokerId, missing, nextNumber }: Unarrived,
    bytes: Buffer,
  ): void {
    const placeOf = (index: number): string => `${producer}:${brokerId}:${nextNumber + index}`;
    this.#keep(ref, bytes, KEPT_RECORDS - countOf(missing), placeOf);
  }

  list(
    { ref, mishaps }: PartitionLedger,
    { causes: [first], subject, ranges }: Finding,
    skip: number,
    limit: number,
  ): FindingRecord[] {
    const unarrived = mishaps.facts.unarrived.find(
      ({ producer, brokerId }) =>
        first?.type === 'sent-unconfirmed' && brokerId === first.brokerId && producer === subject.name,
    );
    return pageOf(unarrived?.missing ?? ranges, skip, limit).map(({ leaderEpoch, offset }) => {
      const place = unarrived
        ? `${unarrived.producer}:${unarrived.brokerId}:${offset}`
        : `${leaderEpoch}:${offset}`;
      return { leaderEpoch, offset: unarrived ? null : offset, content: this.#read(ref, place) };
    });
  }

  #read(ref: PartitionRef, place: string): FindingRecord['content'] {
    return JSON.parse(this.#store.getRecord(ref, place) ?? 'null') as FindingRecord['content'];
  }

  #keep(ref: PartitionRef, bytes: Buffer, limit: number, placeOf: (index: number) => string): number {
    if (limit <= 0) return 0;
    let count = 0;
    for (const cursor = new RecordCursor(bytes); count < limit && cursor.next(); count++)
      this.#store.putRecord(ref, placeOf(count), JSON.stringify(briefOf(cursor.record())));
    return count;
  }
}
