import type { RecordRange } from '../../../shared/ledger/findings.ts';
import type { Step } from '../../../shared/ledger/journey.ts';
import type { Stamp } from './chronicle.ts';

/** A step of these offsets, in the log that had `leaderEpoch` at their end. */
export interface Footprint extends Stamp, RecordRange {
  readonly step: Step;
}

const [NUMBER, AT_MS, LEADER_EPOCH, START_OFFSET, END_OFFSET, IS_KEPT, WIDTH] = [0, 1, 2, 3, 4, 5, 6];
/** A batch takes about eight steps, so an earlier batch's twin of a step is no further back than this. */
const LOOK_BACK = 16;

/** A ring of the latest steps. They are rows of numbers, as objects that live so long would swell the heap. */
export class Footprints {
  #cells = new Float64Array(0);
  #steps: Step[] = [];
  /** Since it was last resized, overwritten ones included. */
  #addedCount = 0;
  #lastGiven: Step | undefined;

  get capacity(): number {
    return this.#cells.length / WIDTH;
  }

  get isFull(): boolean {
    return this.#steps.length === this.capacity;
  }

  /** Where the next one goes. */
  get nextSlot(): number {
    return this.#addedCount % this.capacity || 0;
  }

  add({ number, atMs }: Stamp, { leaderEpoch, startOffset, endOffset }: RecordRange, step: Step): void {
    const [cells, slot] = [this.#cells, this.nextSlot];
    const row = slot * WIDTH;
    cells[row + NUMBER] = number;
    cells[row + AT_MS] = atMs;
    cells[row + LEADER_EPOCH] = leaderEpoch;
    cells[row + START_OFFSET] = startOffset;
    cells[row + END_OFFSET] = endOffset;
    cells[row + IS_KEPT] = 0;
    this.#steps[slot] = this.#twinOf(step);
    this.#lastGiven = step;
    this.#addedCount++;
  }

  /** A consumer handles records one by one, with the very same step for all that fare alike. Those make one row. */
  maybeExtend({ atMs }: Stamp, { leaderEpoch, startOffset, endOffset }: RecordRange, step: Step): boolean {
    if (step !== this.#lastGiven) return false;
    const [cells, row] = [this.#cells, this.#slotAt(0) * WIDTH];
    const goesOn =
      cells[row + AT_MS] === atMs &&
      cells[row + END_OFFSET] === startOffset &&
      cells[row + LEADER_EPOCH] === leaderEpoch &&
      !cells[row + IS_KEPT];
    if (goesOn) cells[row + END_OFFSET] = endOffset;
    return goesOn;
  }

  /** The newest stay. */
  resize(capacity: number): void {
    const count = Math.min(this.#steps.length, capacity);
    const slots = Array.from({ length: count }, (_, index) => this.#slotAt(count - 1 - index));
    const cells = new Float64Array(capacity * WIDTH);
    slots.forEach((slot, index) =>
      cells.set(this.#cells.subarray(slot * WIDTH, (slot + 1) * WIDTH), index * WIDTH),
    );
    this.#steps = slots.map((slot) => this.#steps[slot] as Step);
    this.#cells = cells;
    this.#addedCount = count;
    this.#lastGiven = undefined;
  }

  /** Newest first. */
  find(
    isWanted: (startOffset: number, endOffset: number, step: Step) => boolean,
    limit = Infinity,
  ): Footprint[] {
    return this.#slotsOf(isWanted, limit).map((slot) => this.#read(slot));
  }

  /** Like `find`, but it gives each one once. */
  takeUnkept(isWanted: (startOffset: number, endOffset: number) => boolean): Footprint[] {
    const slots = this.#slotsOf(isWanted, Infinity).filter((slot) => !this.#cell(slot, IS_KEPT));
    for (const slot of slots) this.#cells[slot * WIDTH + IS_KEPT] = 1;
    return slots.map((slot) => this.#read(slot));
  }

  markAllUnkept(): void {
    for (let slot = 0; slot < this.capacity; slot++) this.#cells[slot * WIDTH + IS_KEPT] = 0;
  }

  #slotsOf(
    isWanted: (startOffset: number, endOffset: number, step: Step) => boolean,
    limit: number,
  ): number[] {
    const slots: number[] = [];
    for (let age = 0; age < this.#steps.length && slots.length < limit; age++) {
      const slot = this.#slotAt(age);
      if (isWanted(this.#cell(slot, START_OFFSET), this.#cell(slot, END_OFFSET), this.#steps[slot] as Step))
        slots.push(slot);
    }
    return slots;
  }

  #slotAt(age: number): number {
    return (this.#addedCount - 1 - age) % this.capacity;
  }

  #cell(slot: number, column: number): number {
    return this.#cells[slot * WIDTH + column] as number;
  }

  #read(slot: number): Footprint {
    return {
      number: this.#cell(slot, NUMBER),
      atMs: this.#cell(slot, AT_MS),
      leaderEpoch: this.#cell(slot, LEADER_EPOCH),
      startOffset: this.#cell(slot, START_OFFSET),
      endOffset: this.#cell(slot, END_OFFSET),
      step: this.#steps[slot] as Step,
    };
  }

  /** Most batches fare as the one before, and so share its steps. */
  #twinOf(step: Step): Step {
    const { type } = step;
    if (type === 'high-watermark') return step;
    for (let age = 0; age < LOOK_BACK && age < this.#steps.length; age++) {
      const other = this.#steps[this.#slotAt(age)];
      if (other?.type === type && isAlike(step, other)) return other;
    }
    return step;
  }
}

/** Steps are flat, and those of one type have the same fields. */
function isAlike(step: Record<string, unknown>, other: Record<string, unknown>): boolean {
  for (const field in step) if (step[field] !== other[field]) return false;
  return true;
}
