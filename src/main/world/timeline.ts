import type { TimelineEntry } from '../../shared/state.ts';
import type { Clock } from '../runtime/clock.ts';
import { wordEvent, type WorldEvent } from './timeline-wording.ts';

const MAX_ENTRIES = 2000;

/** What happened lately, in plain words. It leaves out the steady traffic of records. */
export class Timeline {
  readonly #clock: Clock;
  readonly #entries: TimelineEntry[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get lastId(): number {
    return this.#entries.at(-1)?.id ?? 0;
  }

  add(event: WorldEvent): void {
    const worded = wordEvent(event);
    if (!worded) return;
    const [tone, text] = worded;
    this.#entries.push({ id: this.lastId + 1, atMs: this.#clock.wallMs(), tone, text });
    if (this.#entries.length > MAX_ENTRIES) this.#entries.splice(0, MAX_ENTRIES / 2);
  }

  after(afterId: number, limit: number): TimelineEntry[] {
    return this.#entries.slice(-limit).filter(({ id }) => id > afterId);
  }
}
