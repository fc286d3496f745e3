import type { ConsumerRecord } from '../../client/consumer/record.ts';

interface Batch {
  readonly records: readonly ConsumerRecord[];
  done: number;
}

/** The records that a consumer has polled and not processed, in the batches in which they came. */
export class Backlog {
  #batches: Batch[] = [];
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

  /** Takes the oldest record out, and says whether it was the last of its batch. */
  shift(): boolean {
    const [batch] = this.#batches;
    if (!batch) return false;
    this.#size--;
    if (++batch.done < batch.records.length) return false;
    this.#batches.shift();
    return true;
  }

  drop(isDropped: (record: ConsumerRecord) => boolean): void {
    const kept = this.#batches.map(({ records, done }) =>
      records.slice(done).filter((each) => !isDropped(each)),
    );
    this.#batches = [];
    this.#size = 0;
    for (const records of kept) if (records.length > 0) this.add(records);
  }

  remaining(): ConsumerRecord[] {
    return this.#batches.flatMap(({ records, done }) => records.slice(done));
  }
}
