import type { Clock, Timer } from '../runtime/clock.ts';
import type { Database } from './database.ts';

const DELAY_MS = 250;
/** A long transaction is followed by a pause this many times as long, so that saving stays a small share. */
const REST_FACTOR = 20;

/** It may return what to do once its transaction has committed. */
type Write = () => void | (() => void);

/** Gathers writes off the path of the work that causes them, and commits them all or none. */
export class DeferredWrites {
  readonly database: Database;
  readonly #clock: Clock;
  readonly #onFailure: (error: Error) => void;
  readonly #writes = new Set<Write>();
  readonly #siblings: DeferredWrites[] = [];
  #timer: Timer | undefined;
  #delayMs = DELAY_MS;

  constructor(database: Database, clock: Clock, onFailure: (error: Error) => void) {
    this.database = database;
    this.#clock = clock;
    this.#onFailure = onFailure;
  }

  /** Another queue on the same database, whose writes need not be committed together with these. */
  sibling(): DeferredWrites {
    const sibling = new DeferredWrites(this.database, this.#clock, this.#onFailure);
    this.#siblings.push(sibling);
    return sibling;
  }

  flushWithSiblings(): void {
    this.flush();
    for (const sibling of this.#siblings) sibling.flushWithSiblings();
  }

  /** A write that is deferred again before it has run runs once. */
  defer(write: Write): void {
    this.#writes.add(write);
    this.#timer ??= this.#clock.after(this.#delayMs, () => this.flush());
  }

  /** After a failure, such as a full disk, the writes wait for the next flush. */
  flush(): void {
    if (this.#writes.size === 0) return;
    const startMs = this.#clock.nowMs();
    let followUps;
    try {
      // A write may defer another, which the iterator then meets too.
      followUps = this.database.transaction(() => Array.from(this.#writes, (write) => write()))();
    } catch (error) {
      return this.#onFailure(error as Error);
    } finally {
      this.#timer?.cancel();
      this.#timer = undefined;
      this.#delayMs = Math.max(DELAY_MS, REST_FACTOR * (this.#clock.nowMs() - startMs));
    }
    this.#writes.clear();
    for (const followUp of followUps) followUp?.();
  }
}
