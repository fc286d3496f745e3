import type { ProducedBatch } from '../../shared/events/cluster.ts';
import type { RecordRange } from '../../shared/ledger/findings.ts';
import { held } from './history.ts';
import type { PartitionLedger } from './partition.ts';
import { overlaps } from './spans.ts';

interface Awaited extends RecordRange {
  readonly onReadable: () => void;
}

/** Tells when consumers can first read a batch, which its producer may never hear. */
export class AwaitedBatches {
  readonly #inTransit = new WeakMap<Uint8Array, () => void>();
  readonly #appended = new WeakMap<PartitionLedger, Awaited[]>();

  add(bytes: Uint8Array, onReadable: () => void): void {
    this.#inTransit.set(bytes, onReadable);
  }

  onAppended(partition: PartitionLedger, batch: ProducedBatch): void {
    const onReadable = this.#inTransit.get(batch.bytes);
    if (!onReadable) return;
    this.#inTransit.delete(batch.bytes);
    const { leaderEpoch, startOffset, endOffset } = batch;
    const others = this.#appended.get(partition) ?? [];
    this.#appended.set(partition, [...others, { leaderEpoch, startOffset, endOffset, onReadable }]);
    // A lone replica moves its high watermark within the append.
    this.review(partition);
  }

  /** Call when its high watermark has moved. A batch that was truncated meanwhile is dropped untold. */
  review(partition: PartitionLedger): void {
    const batches = this.#appended.get(partition);
    if (!batches) return;
    const { highWatermark } = partition.writes.facts.progress;
    const { passed = [], waiting } = Object.groupBy(batches, ({ endOffset }) =>
      endOffset <= highWatermark ? 'passed' : 'waiting',
    );
    if (waiting) this.#appended.set(partition, waiting);
    else this.#appended.delete(partition);
    for (const batch of passed) if (overlaps(held(partition.history.facts), batch)) batch.onReadable();
  }
}
