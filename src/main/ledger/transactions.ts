import type { TransactionEvent } from '../../shared/events/coordinator.ts';
import type { RecordRange } from '../../shared/ledger/findings.ts';
import type { Acknowledgement } from './loss.ts';
import type { PartitionLedger } from './partition.ts';
import { put, type Spans } from './spans.ts';

/** Holds back the records of open transactions, to which nothing is promised until they commit. */
export class OpenTransactions {
  readonly #byProducerId = new Map<number, Map<PartitionLedger, Spans<Acknowledgement | null>>>();

  add(
    producerId: number,
    partition: PartitionLedger,
    range: RecordRange,
    acknowledgement: Acknowledgement | null,
  ): void {
    const partitions =
      this.#byProducerId.get(producerId) ?? new Map<PartitionLedger, Spans<Acknowledgement | null>>();
    const spans = partitions.get(partition) ?? [];
    this.#byProducerId.set(producerId, partitions.set(partition, spans));
    put(spans, range, acknowledgement);
  }

  onChange({ producerId, state }: TransactionEvent): void {
    if (state === 'Empty' || state === 'Ongoing') return;
    const committed = state === 'PrepareCommit' || state === 'CompleteCommit';
    for (const [partition, spans] of this.#byProducerId.get(producerId) ?? []) {
      for (const span of spans) {
        partition.trail.add(span, { type: 'transaction-ended', committed });
        if (committed) partition.commit(span);
        else partition.abort(span);
        if (committed && span.tag) partition.acknowledge(span, span.tag);
      }
    }
    this.#byProducerId.delete(producerId);
  }
}
