import type { Stream } from '../../../shared/actors/producer.ts';
import type { RecordInput } from '../../../shared/records.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Random } from '../../runtime/random.ts';
import { compileTemplate, type Template } from './template.ts';

const MAX_BURST = 1000;
/** Ends a burst of large records early. */
const MAX_BURST_CHARACTERS = 4 * 1024 * 1024;
/** A stream that was held up for longer goes on at its rate, rather than making up for all of it. */
const MAX_ARREARS_MS = 1000;

/** Makes a stream's records, and says which are due. */
export class RecordStream {
  readonly spec: Stream;
  sent = 0;
  readonly #clock: Clock;
  readonly #key: Template;
  readonly #value: Template;
  #startMs: number;

  constructor(spec: Stream, clock: Clock, random: Random) {
    this.spec = spec;
    this.#clock = clock;
    this.#key = compileTemplate(spec.key, 'key', clock, random);
    this.#value = compileTemplate(spec.value, 'value', clock, random);
    this.#startMs = clock.nowMs();
  }

  /** Infinity if it has no end. */
  get left(): number {
    return (this.spec.count ?? Infinity) - this.sent;
  }

  /** Negative when the next record is overdue. */
  get waitMs(): number {
    return this.#startMs + (this.sent * 1000) / this.spec.recordsPerSecond - this.#clock.nowMs();
  }

  due(limit: number): RecordInput[] {
    this.#startMs += Math.max(0, -this.waitMs - MAX_ARREARS_MS);
    return this.next(Math.min(limit, Math.floor((-this.waitMs * this.spec.recordsPerSecond) / 1000) + 1));
  }

  /** Up to that many of the records that follow those sent. */
  next(limit: number): RecordInput[] {
    const { headers, partition, timestampMs, tombstoneEvery = Infinity } = this.spec;
    const length = Math.min(limit, MAX_BURST, this.left);
    const headerCharacters = JSON.stringify(headers).length;
    const records: RecordInput[] = [];
    for (let characters = 0; records.length < length && characters < MAX_BURST_CHARACTERS;) {
      const number = this.sent + records.length + 1;
      const key = this.#key(number, null);
      const value = number % tombstoneEvery === 0 ? null : this.#value(number, key);
      characters += (key?.length ?? 0) + (value?.length ?? 0) + headerCharacters;
      records.push({ key, value, headers, partition, timestampMs });
    }
    return records;
  }
}
