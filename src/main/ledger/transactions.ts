import type { ProducedBatch } from '../../shared/events/cluster.ts';
import type { TransactionEvent } from '../../shared/events/coordinator.ts';
import type { RecordRange } from '../../shared/ledger/findings.ts';
import type { Acknowledgement } from './loss.ts';
import type { PartitionLedger } from './partition.ts';
import { countOf, put, type Spans } from './spans.ts';
import { condense, type Judgement } from './verdict.ts';

/** A batch that was answered as a repeat of an aborted one, whose offsets these are. */
interface Unwritten {
  readonly partition: PartitionLedger;
  readonly range: RecordRange;
  readonly producer: string;
  readonly brokerId: number;
}

/** Holds back the records of open transactions, to which nothing is promised until they commit. */
export class OpenTransactions {
  readonly #byProducerId = new Map<number, Map<PartitionLedger, Spans<Acknowledgement | null>>>();
  readonly #unwritten = new Map<number, Unwritten[]>();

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

  addUnwritten(
    producerId: number,
    partition: PartitionLedger,
    { leaderEpoch, startOffset, endOffset, clientId, replica }: ProducedBatch,
  ): void {
    const others = (this.#unwritten.get(producerId) ?? []).filter(
      (other) => other.partition !== partition || other.range.startOffset !== startOffset,
    );
    const range = { leaderEpoch, startOffset, endOffset };
    this.#unwritten.set(producerId, [
      ...others,
      { partition, range, producer: clientId, brokerId: replica.brokerId },
    ]);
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
    for (const unwritten of (committed && this.#unwritten.get(producerId)) || []) {
      const mishaps = unwritten.partition.mishaps.edit();
      mishaps.closed = condense([...mishaps.closed, judgeUnwritten(unwritten)]);
    }
    this.#byProducerId.delete(producerId);
    this.#unwritten.delete(producerId);
  }
}

function judgeUnwritten({ range, producer, brokerId }: Unwritten): Judgement {
  return {
    verdict: 'lost',
    subject: { type: 'producer', name: producer },
    incident: ['unwritten', brokerId],
    records: { count: countOf([range]) },
    causes: [{ type: 'taken-for-aborted', brokerId }, { type: 'never-appended' }],
    cure: 'flush-before-abort',
  };
}
