/** Of the whole cluster, and of one partition. A step takes 56 bytes. */
const SHARED_STEPS = 65_536;
const MAX_STEPS = 16_384;
/** A partition can always have these, however many others there are. */
const MIN_STEPS = 128;
const FIRST_STEPS = 16;

interface Holder {
  readonly capacity: number;
  resize(capacity: number): void;
}

/** Shares the room for steps among the partitions, so that a busy one cannot crowd out a quiet one. */
export class Allowance {
  /** Those that have more than the least. */
  readonly #holders = new Set<Holder>();
  #usedSteps = 0;

  /** Doubles the room of one that is full, if there is room to spare or another has more than it. */
  maybeGrow(holder: Holder): void {
    const wanted = Math.max(FIRST_STEPS, 2 * holder.capacity);
    if (wanted > MAX_STEPS) return;
    while (this.#usedSteps + wanted - holder.capacity > SHARED_STEPS) {
      const largest = this.#largest();
      if (largest && largest.capacity > wanted) this.resize(largest, largest.capacity / 2);
      else if (wanted > MIN_STEPS) return;
      else break;
    }
    this.resize(holder, wanted);
  }

  resize(holder: Holder, capacity: number): void {
    this.#usedSteps += capacity - holder.capacity;
    holder.resize(capacity);
    if (capacity > MIN_STEPS) this.#holders.add(holder);
    else this.#holders.delete(holder);
  }

  #largest(): Holder | undefined {
    let largest: Holder | undefined;
    for (const holder of this.#holders) if (holder.capacity > (largest?.capacity ?? 0)) largest = holder;
    return largest;
  }
}
