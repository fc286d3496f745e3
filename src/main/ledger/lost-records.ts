import type { PartitionRef } from '../../shared/events/cluster.ts';
import type { Finding, FindingRecord, RecordRange } from '../../shared/ledger/findings.ts';
import type { RecordPlace } from '../../shared/ledger/journey.ts';
import { RecordCursor } from '../protocol/records/reader.ts';
import { KEPT_RECORDS, type PartitionLedger } from './partition.ts';
import { briefOf } from './payload.ts';
import type { RecentBatches } from './recent-batches.ts';
import type { Unarrived } from './retries.ts';
import { countOf, overlaps, pageOf } from './spans.ts';
import type { LedgerStore } from './store.ts';

/** No log has a lost record, so its key and value come from a bounded window of recent batches. */
export class LostRecords {
  readonly #window: RecentBatches;
  readonly #store: LedgerStore;
  /** The window's batches whose records are in the store. */
  #rescued = new WeakSet<RecordRange>();
  readonly #rescuedByFinding = new Map<number, number>();

  constructor(window: RecentBatches, store: LedgerStore) {
    this.#window = window;
    this.#store = store;
  }

  contentOf(ref: PartitionRef, { leaderEpoch, offset }: RecordPlace): FindingRecord['content'] {
    return this.#read(ref, `${leaderEpoch}:${offset}`);
  }

  clear(): void {
    this.#rescuedByFinding.clear();
    this.#rescued = new WeakSet();
    this.#store.clearRecords();
  }

  /** Stores the first records of a finding, while the window has them. */
  rescue(ref: PartitionRef, { id, ranges }: Finding): void {
    let rescued = this.#rescuedByFinding.get(id) ?? 0;
    if (rescued >= KEPT_RECORDS) return;
    const isWanted = (range: RecordRange): boolean => overlaps(ranges, range) && !this.#rescued.has(range);
    for (const { range, bytes } of this.#window.of(ref, isWanted)) {
      if (rescued >= KEPT_RECORDS) break;
      this.#rescued.add(range);
      const placeOf = (index: number): string => `${range.leaderEpoch}:${range.startOffset + index}`;
      rescued += this.#keep(ref, bytes, KEPT_RECORDS - rescued, placeOf);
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
