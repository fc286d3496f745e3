import type { RecordTrace } from '../../../shared/actors/pipeline.ts';
import type { ClientEvent } from '../../../shared/events/client.ts';
import type { SendReceipt } from '../../../shared/records.ts';
import type { Clock } from '../../runtime/clock.ts';
import { passageOf, producerFailureOf, type Outgoing } from './outgoing.ts';

/** Of a fast stream, a record is followed this often, so that it can be read. */
const SAMPLE_MS = 500;
const MAX_ATTEMPTS = 4;

/** Follows one record at a time through a producer, by the client's own events. */
export class Tracer {
  readonly #clock: Clock;
  #trace: RecordTrace | undefined;
  #sendId = -1;
  #startMs = -Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get trace(): RecordTrace | null {
    return structuredClone(this.#trace ?? null);
  }

  /** One that is held up stays in view, since it is the one to learn from. */
  get wantsAnother(): boolean {
    const trace = this.#trace;
    return !trace || (trace.settled !== undefined && this.#clock.nowMs() - this.#startMs >= SAMPLE_MS);
  }

  /** Call before the send. Returns what takes its outcome. */
  follow(record: Outgoing): (receipt: SendReceipt | null, error: Error | undefined) => void {
    const trace: RecordTrace = { ...passageOf(record), attempts: [], attemptCount: 0 };
    const startMs = this.#clock.nowMs();
    this.#trace = trace;
    this.#startMs = startMs;
    record.sendId = ++this.#sendId;
    return (receipt, error) => {
      trace.settled ??= { afterMs: this.#clock.nowMs() - startMs, receipt: error ? null : receipt };
      if (error) trace.failure ??= producerFailureOf(error);
    };
  }

  observe(event: ClientEvent): void {
    const trace = this.#trace;
    if (!trace || trace.settled) return;
    if (event.type === 'record-partitioned' && event.sendId === this.#sendId)
      trace.placed = { partition: event.partition.partition, choice: event.choice };
    if (!('sendIds' in event) || !event.sendIds.includes(this.#sendId)) return;
    const last = trace.attempts.at(-1);
    if (event.type === 'batch-retrying' && last) last.errorCode = event.failure.code;
    if (event.type !== 'batch-sent') return;
    const afterMs = this.#clock.nowMs() - this.#startMs;
    trace.attempts.splice(MAX_ATTEMPTS - 1, 1, {
      brokerId: event.brokerId,
      afterMs,
      batchRecords: event.sendIds.length,
    });
    trace.attemptCount++;
  }
}
