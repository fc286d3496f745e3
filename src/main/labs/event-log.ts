import { createHash, type Hash } from 'node:crypto';
import type { ClusterEvent } from '../../shared/events/cluster.ts';
import type { Clock } from '../runtime/clock.ts';
import { Signal } from '../runtime/signal.ts';

const MAX_KEPT_OF_A_TYPE = 5000;

/** A run's domain events: the newest of each type for measures to read, and a hash of them all. */
export class EventLog {
  /** Comes after each event that was added, once the cluster is consistent again. */
  readonly added = new Signal();
  count = 0;
  readonly #clock: Clock;
  readonly #byType = new Map<string, { atMs: number; json: string }[]>();
  readonly #hash: Hash;

  constructor(clock: Clock, hash = createHash('sha256')) {
    this.#clock = clock;
    this.#hash = hash;
  }

  /** For another cluster of the run, whose events go into the same hash. */
  sibling(): EventLog {
    return new EventLog(this.#clock, this.#hash);
  }

  get traceHash(): string {
    return this.#hash.copy().digest('hex').slice(0, 16);
  }

  readonly add = (event: ClusterEvent): void => {
    const atMs = this.#clock.nowMs();
    const json = JSON.stringify(portable(event));
    this.#hash.update(`${atMs} ${json}\n`);
    const kept = this.#byType.get(event.type) ?? [];
    this.#byType.set(event.type, kept);
    if (kept.push({ atMs, json }) > 2 * MAX_KEPT_OF_A_TYPE) kept.splice(0, MAX_KEPT_OF_A_TYPE);
    this.count++;
    this.added.notifySoon(this.#clock);
  };

  /** Oldest first. */
  ofType<T extends ClusterEvent['type']>(type: T): (ClusterEvent & { type: T; atMs: number })[] {
    return (this.#byType.get(type) ?? []).map(({ atMs, json }) => ({
      ...(JSON.parse(json) as ClusterEvent & { type: T }),
      atMs,
    }));
  }
}

/** Leaves out what is large, or differs from machine to machine: compressed bytes, and a stack's paths. */
function portable(event: ClusterEvent): object {
  if ('batch' in event) return { ...event, batch: { ...event.batch, bytes: undefined } };
  return event.type === 'request-crashed' ? { ...event, stack: undefined } : event;
}
