import type { PartitionRef } from '../../../shared/events/cluster.ts';
import type { RecordRange } from '../../../shared/ledger/findings.ts';
import type { Incident, Step } from '../../../shared/ledger/journey.ts';
import type { DeferredWrites } from '../../storage/deferred-writes.ts';
import { overlaps, put, type Spans } from '../spans.ts';
import type { Allowance } from './allowance.ts';
import type { Archive } from './archive.ts';
import { around, inOrder, type Chronicle, type Happening, type Stamp } from './chronicle.ts';
import { Footprints, type Footprint } from './footprints.ts';

/** A partition's own incidents are few beside its steps, so it keeps them in proportion. */
const STEPS_PER_INCIDENT = 32;
const MIN_INCIDENTS = 32;

/** What the trails of one ledger share. */
export interface TrailContext {
  readonly chronicle: Chronicle;
  readonly allowance: Allowance;
  readonly archive: Archive;
  readonly writes: DeferredWrites;
}

/** The records whose journeys must last, and when the last finding about them was made. */
export interface Named {
  readonly ranges: RecordRange[];
  readonly untilMs: number;
}

/** The recent steps of one partition's records, a range at a time. Those that a finding names go to the archive. */
export class Trail {
  readonly #context: TrailContext;
  readonly #ref: PartitionRef;
  readonly #named: () => Named;
  readonly #footprints = new Footprints();
  readonly #happenings: Happening[] = [];
  /** By offset alone, as a step's epoch is not its records'. */
  #namedOffsets: Spans = [];
  /** The first and the last step in the archive, and the incidents around them that it has been given. */
  #kept: { ends: Stamp[]; happenings: Set<Happening> } | undefined;
  /** The faults whose start is in the archive, and whose end is not. */
  readonly #unendedFaultIds = new Set<number>();
  #isKeepDue = false;
  #isClosed = false;

  constructor(context: TrailContext, ref: PartitionRef, named: () => Named) {
    this.#context = context;
    this.#ref = ref;
    this.#named = named;
  }

  get capacity(): number {
    return this.#footprints.capacity;
  }

  /** The steps of one offset, in whichever log, and all that happened to the partition. Both are in order. */
  at(offset: number): { footprints: Footprint[]; happenings: Happening[] } {
    const kept = this.#context.archive.read(this.#ref, offset);
    const recent = this.#footprints.find((start, end) => start <= offset && offset < end);
    return {
      footprints: inOrder([...kept.filter((each) => 'step' in each), ...recent]),
      happenings: inOrder([...kept.filter((each) => 'incident' in each), ...this.#recentHappenings]),
    };
  }

  /** Newest first. */
  lastAppends(limit: number): Footprint[] {
    return this.#footprints.find((_start, _end, step) => step.type === 'appended', limit);
  }

  add(range: RecordRange, step: Step, stamp = this.#context.chronicle.stamp()): void {
    if (this.#isClosed) return;
    const footprints = this.#footprints;
    if (!footprints.maybeExtend(stamp, range, step)) {
      if (footprints.nextSlot === 0) this.#context.allowance.maybeGrow(this);
      // Half of the ring is about to be overwritten.
      if (footprints.isFull && footprints.nextSlot % (footprints.capacity / 2) === 0) this.#keep();
      footprints.add(stamp, range, step);
    }
    if (this.#isNamed(range.startOffset, range.endOffset)) this.keepSoon();
  }

  note(incident: Incident): void {
    const limit = Math.max(MIN_INCIDENTS, this.capacity / STEPS_PER_INCIDENT);
    this.#context.chronicle.note(incident, this.#happenings, limit);
  }

  /** For the allowance to call. */
  resize(capacity: number): void {
    if (capacity < this.capacity) this.#keep();
    this.#footprints.resize(capacity);
  }

  /** Call when the partition's findings may have changed. */
  keepSoon(): void {
    this.#isKeepDue = true;
    this.#context.writes.defer(this.#keep);
  }

  /** Call when a fault has ended. An archive with only its start would show it in force for good. */
  keepEndsOfFaults(): void {
    if (this.#unendedFaultIds.size === 0) return;
    const ends = this.#context.chronicle.happenings.filter(
      ({ incident }) => incident.type === 'fault-ended' && this.#unendedFaultIds.delete(incident.faultId),
    );
    this.#context.archive.add(this.#ref, ends);
  }

  /** After a restart, so that new steps come after the saved ones, and are saved with them. */
  resume(): void {
    const number = this.#context.archive.lastNumberOf(this.#ref);
    if (number === 0) return;
    this.#context.chronicle.continueAfter(number);
    this.#kept = { ends: [{ number, atMs: 0 }], happenings: new Set() };
    this.keepSoon();
  }

  /** It gives back its room, and keeps nothing more. */
  close(): void {
    this.#isClosed = true;
    this.#context.allowance.resize(this, 0);
  }

  /** The archive was emptied. */
  forgetKept(): void {
    this.#kept = undefined;
    this.#unendedFaultIds.clear();
    this.#footprints.markAllUnkept();
  }

  get #recentHappenings(): Happening[] {
    return inOrder([...this.#happenings, ...this.#context.chronicle.happenings]);
  }

  readonly #isNamed = (startOffset: number, endOffset: number): boolean =>
    this.#namedOffsets.length > 0 && overlaps(this.#namedOffsets, { leaderEpoch: 0, startOffset, endOffset });

  readonly #keep = (): void => {
    if (!this.#isKeepDue || this.#isClosed) return;
    const { ranges, untilMs } = this.#named();
    this.#isKeepDue = false;
    this.#namedOffsets = [];
    for (const range of ranges) put(this.#namedOffsets, { ...range, leaderEpoch: 0 }, null);
    if (ranges.length === 0) return;
    const footprints = this.#footprints.takeUnkept(this.#isNamed);
    const steps = inOrder([...(this.#kept?.ends ?? []), ...footprints]);
    const happenings = new Set(around(steps, this.#recentHappenings, untilMs));
    const news = happenings.difference(this.#kept?.happenings ?? new Set());
    this.#context.archive.add(this.#ref, [...footprints, ...news]);
    for (const { incident } of news)
      if (incident.type === 'fault-started') this.#unendedFaultIds.add(incident.faultId);
    this.keepEndsOfFaults();
    this.#kept = { ends: [...steps.slice(0, 1), ...steps.slice(-1)], happenings };
  };
}
