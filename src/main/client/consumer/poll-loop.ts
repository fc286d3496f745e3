import { Signal, until } from '../../runtime/signal.ts';
import type { Task } from '../../runtime/task.ts';
import type { Alarm } from '../network/alarm.ts';
import type { Session } from '../network/session.ts';

/**
 * Joins what happens in the background to the application's calls. Responses only leave their results
 * and wake the loop. What acts on them runs inside `poll`, as in Java.
 */
export class PollLoop {
  readonly #session: Session;
  readonly #alarm: Alarm;
  readonly #stirred = new Signal();
  readonly #errors: unknown[] = [];
  #hasNews = false;
  #isWaiting = false;
  #lastPollMs = 0;

  constructor(session: Session) {
    this.#session = session;
    this.#alarm = session.alarm(() => {
      this.#hasNews = true;
      this.#stirred.notify();
    });
  }

  /** The last moment at which the application was known to be alive. */
  get lastPollMs(): number {
    return this.#isWaiting ? this.#session.process.nowMs() : this.#lastPollMs;
  }

  readonly wake = (): void => this.#alarm.ringSoon();

  wakeBy(dueMs: number): void {
    this.#alarm.ringBy(dueMs);
  }

  /** The next poll throws it. */
  fail(error: unknown): void {
    this.#errors.push(error);
    this.wake();
  }

  throwPending(): void {
    if (this.#errors.length > 0) throw this.#errors.shift();
  }

  notePoll(): void {
    this.#lastPollMs = this.#session.process.nowMs();
  }

  /** Waits inside `poll`, which counts as being alive. */
  *idle(timeoutMs: number): Task {
    this.#isWaiting = true;
    yield* until(this.#session.process, [this.#stirred], () => this.#hasNews, timeoutMs);
    this.#hasNews = false;
    this.#isWaiting = false;
    this.notePoll();
  }
}
