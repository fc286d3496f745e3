import { UserError } from '../../../shared/user-error.ts';
import { hasCode } from '../../client/errors.ts';
import type { Clock } from '../../runtime/clock.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';

const SHORTEST_GAP_MS = 2000;
/** A cluster that is large or slow is asked less often. */
const GAP_PER_COST = 10;
const LONGEST_GAP_MS = 30_000;

/** Decides when to look at a real cluster: one look at a time, and none unless somebody wants it. */
export class Lookout {
  /** A look has ended, well or badly. */
  readonly looked = new Signal();
  readonly #clock: Clock;
  readonly #look: () => Task;
  #isLooking = false;
  #isWanted = false;
  #staleAtMs = 0;

  constructor(clock: Clock, look: () => Task) {
    this.#clock = clock;
    this.#look = look;
  }

  /** One more look, once the picture is stale. A viewer asks again when it has seen that one. */
  want(): void {
    if (this.#isWanted) return;
    this.#isWanted = true;
    this.#clock.after(Math.max(0, this.#staleAtMs - this.#clock.nowMs()), () => {
      const done = (): void => {
        this.#isWanted = false;
        this.looked.notify();
      };
      start(this.quietly(this.ifStale()), done);
    });
  }

  *ifStale(): Task {
    if (this.#clock.nowMs() < this.#staleAtMs) return;
    yield* this.#turn();
    if (this.#clock.nowMs() >= this.#staleAtMs) yield* this.now();
  }

  *now(): Task {
    yield* this.#turn();
    this.#isLooking = true;
    const startMs = this.#clock.nowMs();
    try {
      yield* this.#look();
    } catch (error) {
      // A wrong password, tried every two seconds, could get the account locked.
      if (hasCode(error, 'SASL_AUTHENTICATION_FAILED')) this.#staleAtMs = startMs + LONGEST_GAP_MS;
      throw error;
    } finally {
      const endMs = this.#clock.nowMs();
      const gapMs = Math.min(LONGEST_GAP_MS, Math.max(SHORTEST_GAP_MS, GAP_PER_COST * (endMs - startMs)));
      this.#staleAtMs = Math.max(this.#staleAtMs, endMs + gapMs);
      this.#isLooking = false;
      this.looked.notify();
    }
  }

  /** For a look whose failure shows in the state. */
  *quietly(look: Task): Task {
    try {
      yield* look;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }

  *#turn(): Task {
    while (this.#isLooking) yield* until(this.#clock, [this.looked], () => !this.#isLooking);
  }
}
