import type { ProducedBatch } from '../../../shared/events/cluster.ts';
import { NO_PRODUCER_ID, producerIdOf } from '../../protocol/records/batch.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Conditions } from '../conditions.ts';
import type { Doubts, Repeat } from './doubts.ts';
import type { Link, Links } from './links.ts';

/** An appended batch whose producer has yet to hear of it. */
interface Attempt {
  readonly batch: ProducedBatch;
  readonly repeats: readonly Repeat[];
  /** Its answer has left, but a fault holds it up: a client that hangs up before this time has not heard it. */
  heardByMs?: number;
}

/** Follows each batch of an outside producer without idempotence until its producer has heard of it, or cannot. */
export class OutsideWriters {
  readonly #clock: Clock;
  readonly #conditions: Conditions;
  readonly #links: Links;
  readonly #doubts: Doubts;
  readonly #attempts = new WeakMap<Link, Attempt[]>();

  constructor(clock: Clock, conditions: Conditions, links: Links, doubts: Doubts) {
    this.#clock = clock;
    this.#conditions = conditions;
    this.#links = links;
    this.#doubts = doubts;
  }

  onAppended(batch: ProducedBatch): void {
    if (batch.acks === 0 || producerIdOf(batch.bytes as Buffer) !== NO_PRODUCER_ID) return;
    const link = this.#links.of(batch);
    const attempts = this.#unheard(link);
    attempts.push({ batch, repeats: this.#doubts.match(batch, link) });
    this.#attempts.set(link, attempts);
    if (link.closedAtMs !== undefined) this.onSilenced(link);
  }

  onAcknowledged(batch: ProducedBatch): void {
    const link = this.#links.of(batch);
    const attempt = this.#take(link, batch);
    const delayMs = this.#conditions.answerDelayMs(link.brokerId, batch.caller);
    if (!attempt) return delayMs === 0 ? this.#doubts.lift(batch) : undefined;
    if (delayMs === Infinity) this.#doubts.raise(batch, attempt.repeats, link);
    else if (delayMs > 0)
      this.#attempts.get(link)?.push({ ...attempt, heardByMs: this.#clock.nowMs() + delayMs });
  }

  /** `code` is undefined where no answer left. */
  onUnacknowledged(batch: ProducedBatch, code: string | undefined): void {
    const link = this.#links.of(batch);
    const attempt = this.#take(link, batch);
    if (attempt) this.#doubts.raise(batch, attempt.repeats, code ?? link);
  }

  /** The connection closed, or its broker stopped answering. */
  onSilenced(link: Link): void {
    for (const { batch, repeats } of this.#unheard(link)) this.#doubts.raise(batch, repeats, link);
    this.#attempts.delete(link);
  }

  #unheard(link: Link): Attempt[] {
    const attempts = this.#attempts.get(link) ?? [];
    return attempts.filter(({ heardByMs }) => heardByMs === undefined || this.#clock.nowMs() < heardByMs);
  }

  #take(link: Link, batch: ProducedBatch): Attempt | undefined {
    const attempts = this.#attempts.get(link);
    const index = attempts?.findIndex((attempt) => attempt.batch === batch) ?? -1;
    return index === -1 ? undefined : attempts?.splice(index, 1)[0];
  }
}
