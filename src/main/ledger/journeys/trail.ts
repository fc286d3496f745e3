import type { RecordRange } from '../../../shared/ledger/findings.ts';
import type { Incident, Step } from '../../../shared/ledger/journey.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Page } from '../page.ts';
import { overlaps, put, type Spans } from '../spans.ts';
import { Window } from './window.ts';

/** Each of these is half of a window. The partitions in use share the steps. */
const SHARED_STEPS = 32_768;
const MAX_STEPS = 8192;
const MIN_STEPS = 128;
const INCIDENTS = 200;
const MAX_KEPT_STEPS = 5000;
const MAX_KEPT_INCIDENTS = 1000;

/** The clock is too coarse to tell which of two things came first. The number can. */
export interface Stamp {
  readonly number: number;
  readonly atMs: number;
}

/** A step of these offsets, in the log that had `leaderEpoch` at their end. */
export interface Footprint extends Stamp {
  readonly leaderEpoch: number;
  readonly startOffset: number;
  endOffset: number;
  readonly step: Step;
}

export interface Happening extends Stamp {
  readonly incident: Incident;
}

/** What is saved of the records that have a finding. */
export interface Keepsake {
  footprints: Footprint[];
  happenings: Happening[];
}

/** What the trails of all partitions have in common: the order of things, and what befell the whole cluster. */
export class Chronicle {
  readonly happenings = new Window<Happening>();
  readonly #clock: Clock;
  lastNumber = 0;
  trailsInUse = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  stamp(): Stamp {
    return { number: ++this.lastNumber, atMs: this.#clock.wallMs() };
  }

  note(incident: Incident, window = this.happenings): void {
    window.add({ ...this.stamp(), incident }, INCIDENTS);
  }
}

export interface TrailOwner {
  readonly keepsake: Page<Keepsake>;
  /** The records whose journeys must last, and when the last finding about them was made. */
  touched(): { ranges: RecordRange[]; untilMs: number };
  defer(work: () => void): void;
}

/** The recent steps of one partition's records, a range at a time, and the lasting ones of its incidents. */
export class Trail {
  readonly #chronicle: Chronicle;
  readonly #owner: TrailOwner;
  readonly #footprints = new Window<Footprint>();
  readonly #happenings = new Window<Happening>();
  /** By offset alone, as a step's epoch is not its records'. */
  #touched: Spans = [];
  #isKeepDue = false;

  constructor(chronicle: Chronicle, owner: TrailOwner) {
    this.#chronicle = chronicle;
    this.#owner = owner;
  }

  /** In no order, and some twice. */
  get footprints(): Footprint[] {
    return this.#owner.keepsake.facts.footprints.concat(this.#footprints.items);
  }

  get recent(): Footprint[] {
    return this.#footprints.items;
  }

  get happenings(): Happening[] {
    const { happenings } = this.#owner.keepsake.facts;
    return inOrder([...happenings, ...this.#happenings.items, ...this.#chronicle.happenings.items]);
  }

  add(
    { leaderEpoch, startOffset, endOffset }: RecordRange,
    step: Step,
    stamp = this.#chronicle.stamp(),
  ): void {
    const { last } = this.#footprints;
    if (!last) this.#chronicle.trailsInUse++;
    const { number, atMs } = stamp;
    // A consumer handles records one by one, with the same step for all that fare alike.
    if (
      last?.step === step &&
      last.atMs === atMs &&
      last.endOffset === startOffset &&
      last.leaderEpoch === leaderEpoch
    )
      last.endOffset = endOffset;
    else this.#push({ number, atMs, leaderEpoch, startOffset, endOffset, step });
    if (this.#isTouched(startOffset, endOffset)) this.keepSoon();
  }

  note(incident: Incident): void {
    this.#chronicle.note(incident, this.#happenings);
  }

  /** Call when the partition's findings may have changed. */
  keepSoon(): void {
    this.#isKeepDue = true;
    this.#owner.defer(this.#keep);
  }

  /** After a restart, so that new steps come after the saved ones, and are saved with them. */
  resume(): void {
    const { footprints, happenings } = this.#owner.keepsake.facts;
    const numbers = [footprints.at(-1)?.number ?? 0, happenings.at(-1)?.number ?? 0];
    this.#chronicle.lastNumber = Math.max(this.#chronicle.lastNumber, ...numbers);
    if (footprints.length > 0) this.keepSoon();
  }

  #push(footprint: Footprint): void {
    const halfSize = Math.max(MIN_STEPS, Math.min(MAX_STEPS, SHARED_STEPS / this.#chronicle.trailsInUse));
    if (this.#footprints.isFull(halfSize)) this.#keep();
    this.#footprints.add(footprint, halfSize);
  }

  #isTouched(startOffset: number, endOffset: number): boolean {
    return this.#touched.length > 0 && overlaps(this.#touched, { leaderEpoch: 0, startOffset, endOffset });
  }

  readonly #keep = (): void => {
    if (!this.#isKeepDue) return;
    const { keepsake } = this.#owner;
    const { ranges, untilMs } = this.#owner.touched();
    this.#isKeepDue = false;
    if (ranges.length + keepsake.facts.footprints.length === 0) return;
    this.#touched = [];
    for (const range of ranges) put(this.#touched, { ...range, leaderEpoch: 0 }, null);
    const wanted = this.footprints.filter((each) => this.#isTouched(each.startOffset, each.endOffset));
    const footprints = inOrder(wanted).slice(-MAX_KEPT_STEPS);
    const happenings = around(footprints, this.happenings, untilMs).slice(-MAX_KEPT_INCIDENTS);
    const [before, after] = [keepsake.facts, { footprints, happenings }];
    if (!isSame(before.footprints, footprints) || !isSame(before.happenings, happenings))
      Object.assign(keepsake.edit(), after);
  };
}

function isSame(a: readonly Stamp[], b: readonly Stamp[]): boolean {
  return a.length === b.length && a.every((stamp, index) => stamp === b[index]);
}

/** Each once. Of two with one number, the later in the list. */
export function inOrder<T extends Stamp>(stamps: readonly T[]): T[] {
  return [...new Map(stamps.map((stamp) => [stamp.number, stamp])).values()].sort(
    (a, b) => a.number - b.number,
  );
}

/** What happened from the first step to the last, or until `untilMs`, and the faults that were in force at the first. */
export function around(
  steps: readonly Stamp[],
  happenings: readonly Happening[],
  untilMs: number,
): Happening[] {
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !last) return [];
  const inForce = new Map<number, Happening>();
  const during: Happening[] = [];
  for (const happening of happenings) {
    const { number, atMs, incident } = happening;
    if (number > first.number) {
      if (number < last.number || atMs <= untilMs) during.push(happening);
    } else if (incident.type === 'fault-started') inForce.set(incident.faultId, happening);
    else if (incident.type === 'fault-ended') inForce.delete(incident.faultId);
  }
  return [...inForce.values(), ...during];
}
