import type { Stream } from '../../../shared/actors/producer.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Random } from '../../runtime/random.ts';
import type { TextRecord } from './custom-partitioner.ts';
import { compileTemplate, type Template } from './template.ts';

const MAX_BURST = 1000;
/** A stream that was held up for longer goes on at its rate, rather than making up for all of it. */
const MAX_ARREARS_MS = 1000;

/** Says which records of a stream are due. */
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
    this.#key = compileTemplate(spec.key, clock, random);
    this.#value = compileTemplate(spec.value, clock, random);
    this.#startMs = clock.nowMs();
  }

  get isOver(): boolean {
    return this.sent === this.spec.count;
  }

  /** Negative when the next record is overdue. */
  get waitMs(): number {
    return this.#startMs + (this.sent * 1000) / this.spec.recordsPerSecond - this.#clock.nowMs();
  }

  due(topic: string): TextRecord[] {
    const { recordsPerSecond, count, headers, partition, timestampMs } = this.spec;
    this.#startMs += Math.max(0, -this.waitMs - MAX_ARREARS_MS);
    const dueCount = Math.floor((-this.waitMs * recordsPerSecond) / 1000) + 1;
    const length = Math.min(dueCount, MAX_BURST, (count ?? Infinity) - this.sent);
    return Array.from({ length }, (_, index) => {
      const number = this.sent + index + 1;
      return { topic, key: this.#key(number), value: this.#value(number), headers, partition, timestampMs };
    });
  }
}
