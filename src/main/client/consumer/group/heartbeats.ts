import { start, type Task } from '../../../runtime/task.ts';
import { expected } from '../../errors.ts';
import type { Alarm } from '../../network/alarm.ts';
import type { ConsumerContext } from '../context.ts';

export interface Pulse {
  /** Sends one heartbeat, and returns the time until the next. */
  beat(): Task<number>;
  onPollTimeout(): void;
}

/** Java's heartbeat thread: it beats while the application works, and gives up on one that stops polling. */
export class Heartbeats {
  readonly #context: ConsumerContext;
  readonly #pulse: Pulse;
  readonly #alarm: Alarm;
  /** Unset while stopped. */
  #dueMs: number | undefined;
  #isBeating = false;
  #failures = 0;

  constructor(context: ConsumerContext, pulse: Pulse) {
    this.#context = context;
    this.#pulse = pulse;
    this.#alarm = context.session.alarm(() => this.#check());
  }

  get isRunning(): boolean {
    return this.#dueMs !== undefined;
  }

  beatIn(delayMs: number): void {
    this.#dueMs = this.#context.session.process.nowMs() + delayMs;
    this.#alarm.ringSoon();
  }

  stop(): void {
    this.#dueMs = undefined;
  }

  #check(): void {
    if (this.#dueMs === undefined) return;
    const { session, loop } = this.#context;
    const nowMs = session.process.nowMs();
    const pollDueMs = loop.lastPollMs + session.settings['max.poll.interval.ms'];
    if (pollDueMs <= nowMs) return this.#pulse.onPollTimeout();
    this.#alarm.ringBy(pollDueMs);
    if (this.#isBeating) return;
    if (this.#dueMs > nowMs) this.#alarm.ringBy(this.#dueMs);
    else start(this.#beat());
  }

  *#beat(): Task {
    const { session, loop } = this.#context;
    this.#isBeating = true;
    this.#dueMs = Infinity;
    let delayMs: number;
    try {
      delayMs = yield* this.#pulse.beat();
      this.#failures = 0;
    } catch (error) {
      delayMs = session.backoffMs(++this.#failures);
      if (!expected(error).retriable) {
        this.stop();
        loop.fail(error);
      }
    }
    this.#isBeating = false;
    // Unless it was stopped, or another beat was asked for, meanwhile.
    if (this.#dueMs === Infinity) this.beatIn(Math.max(1, delayMs));
    else this.#alarm.ringSoon();
  }
}
