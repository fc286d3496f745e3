import type { Incident } from '../../../shared/ledger/journey.ts';
import type { Clock } from '../../runtime/clock.ts';

const MAX_INCIDENTS = 400;
/** Each opening of the cluster numbers from a multiple of this. Its faults end with it, and no incident says so. */
const NUMBERS_PER_OPENING = 2 ** 36;

const openingOf = (number: number): number => Math.floor(number / NUMBERS_PER_OPENING);

/** The clock is too coarse to tell which of two things came first. The number can. */
export interface Stamp {
  readonly number: number;
  readonly atMs: number;
}

export interface Happening extends Stamp {
  readonly incident: Incident;
}

/** What the trails of all partitions have in common: the order of things, and what befell the whole cluster. */
export class Chronicle {
  readonly happenings: Happening[] = [];
  readonly #clock: Clock;
  #lastNumber = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** After a restart, so that new steps come after the saved ones. */
  continueAfter(number: number): void {
    this.#lastNumber = Math.max(this.#lastNumber, (openingOf(number) + 1) * NUMBERS_PER_OPENING);
  }

  stamp(): Stamp {
    return { number: ++this.#lastNumber, atMs: this.#clock.wallMs() };
  }

  /** A partition has a list of its own for what befell it alone. */
  note(incident: Incident, happenings = this.happenings, limit = MAX_INCIDENTS): void {
    const { number, atMs } = this.stamp();
    happenings.push({ number, atMs, incident });
    happenings.splice(0, happenings.length - limit);
  }
}

/** Each once. */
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
    } else if (openingOf(number) < openingOf(first.number)) continue;
    else if (incident.type === 'fault-started') inForce.set(incident.faultId, happening);
    else if (incident.type === 'fault-ended') inForce.delete(incident.faultId);
  }
  return [...inForce.values(), ...during];
}
