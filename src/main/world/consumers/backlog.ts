import type { ConsumerRecord } from '../../client/consumer/record.ts';

interface Batch {
  readonly records: readonly ConsumerRecord[];
  done: number;
}

/** The records that a consumer has polled and not processed, in the batches in which they came. */
export class Backlog {
  readonly #batches: Batch[] = [];
  #size = 0;

  get size(): number {
    return this.#size;
  }

  add(records: readonly ConsumerRecord[]): void {
    this.#batches.push({ records, done: 0 });
    this.#size += records.length;
  }

  /** The oldest is at 0. */
  at(index: number): ConsumerRecord | undefined {
    for (const { records, done } of this.#batches) {
      if (done + index < records.length) return records[done + index];
      index -= records.length - done;
    }
    return undefined;
  }

  /** Takes the oldest record out. If it was the last of its batch, returns the batch. */
  shift(): readonly ConsumerRecord[] | undefined {
    const [batch] = this.#batches;
    if (!batch) return undefined;
    this.#size--;
    return ++batch.done === batch.records.length ? this.#batches.shift()?.records : undefined;
  }

  remaining(): ConsumerRecord[] {
    return this.#batches.flatMap(({ records, done }) => records.slice(done));
  }
}
