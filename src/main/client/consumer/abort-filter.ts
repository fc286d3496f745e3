import { isControl, isTransactional, lastOffsetOf, producerIdOf } from '../../protocol/records/batch.ts';
import { readMarker } from '../../protocol/records/marker.ts';

export interface AbortedTransaction {
  readonly producerId: number;
  readonly firstOffset: number;
}

/** The broker sends aborted batches too, with a list of where each aborted transaction begins. */
export class AbortFilter {
  /** In reverse, so that the next is the last. */
  readonly #aborted: AbortedTransaction[];
  readonly #producers = new Set<number>();

  constructor(aborted: readonly AbortedTransaction[] | null) {
    this.#aborted = aborted?.toSorted((a, b) => b.firstOffset - a.firstOffset) ?? [];
  }

  /** To be asked of every batch of one fetch, in order. */
  isAborted(batch: Buffer): boolean {
    for (
      let next;
      (next = this.#aborted.at(-1)) && next.firstOffset <= lastOffsetOf(batch);
      this.#aborted.pop()
    )
      this.#producers.add(next.producerId);
    if (!isTransactional(batch) || !this.#producers.has(producerIdOf(batch))) return false;
    if (isControl(batch) && readMarker(batch)?.committed === false)
      this.#producers.delete(producerIdOf(batch));
    return true;
  }
}
