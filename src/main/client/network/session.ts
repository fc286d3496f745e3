import type { ClientEvent } from '../../../shared/events/client.ts';
import type { ClientSettings } from '../../../shared/settings/client.ts';
import type { Process } from '../../runtime/process.ts';
import type { Random } from '../../runtime/random.ts';
import { sleep, start, wait, type Task } from '../../runtime/task.ts';
import type { ClientEnvironment } from '../environment.ts';
import { ClientError, expected } from '../errors.ts';
import { Alarm } from './alarm.ts';
import { backoffMs } from './backoff.ts';
import { Brokers } from './brokers.ts';

/** What the parts of one client share, from its creation until it is closed. */
export class Session<Settings extends ClientSettings = ClientSettings> {
  readonly process: Process;
  readonly random: Random;
  readonly settings: Settings;
  readonly brokers: Brokers;
  readonly #emit: ClientEnvironment['emit'];
  readonly #alarms: Alarm[] = [];
  #closed = false;

  constructor(environment: ClientEnvironment, settings: Settings) {
    this.process = environment.process;
    this.random = environment.random;
    this.settings = settings;
    this.brokers = new Brokers(environment, settings);
    this.#emit = environment.emit;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** The application may crash itself in a callback. What is left of that event must leave no trace. */
  get crashed(): boolean {
    return this.process.state === 'dead';
  }

  emit(event: ClientEvent): void {
    if (!this.crashed) this.#emit?.(event);
  }

  /** An alarm that stops when the client closes. */
  alarm(check: () => void): Alarm {
    const alarm = new Alarm(this.process, check);
    this.#alarms.push(alarm);
    return alarm;
  }

  /** Never zero, or a refusal would be retried for ever with no time passing. */
  backoffMs(failures: number): number {
    const { 'retry.backoff.ms': firstMs, 'retry.backoff.max.ms': longestMs } = this.settings;
    return Math.max(1, backoffMs(this.random, firstMs, longestMs, failures));
  }

  /**
   * Repeats the attempt while it fails in a way that may pass. When the time is up it throws at once,
   * and leaves an attempt that is under way to end by itself.
   */
  *retrying<T>(subject: string, timeoutMs: number, attempt: () => Task<T>): Task<T> {
    const progress: Progress = { abandoned: false, lastError: undefined };
    const outcome = yield* wait<{ value: T } | { error: unknown } | undefined>((resume) => {
      const timer =
        timeoutMs === Infinity ? undefined : this.process.after(timeoutMs, () => resume(undefined));
      const finish = (result: { value: T } | { error: unknown }): void => {
        timer?.cancel();
        resume(result);
      };
      start(
        this.#repeat(attempt, progress),
        (value) => finish({ value }),
        (error) => finish({ error }),
      );
    });
    if (outcome && 'value' in outcome) return outcome.value;
    if (outcome) throw outcome.error;
    progress.abandoned = true;
    const cause = progress.lastError?.message ?? 'No answer came.';
    throw new ClientError('TIMED_OUT', `${subject} timed out after ${timeoutMs} ms. ${cause}`);
  }

  close(): void {
    this.#closed = true;
    for (const alarm of this.#alarms) alarm.stop();
    this.brokers.close();
  }

  *#repeat<T>(attempt: () => Task<T>, progress: Progress): Task<T> {
    for (let failures = 1; ; failures++) {
      try {
        return yield* attempt();
      } catch (error) {
        progress.lastError = expected(error);
        if (!progress.lastError.retriable || this.#closed) throw error;
      }
      yield* sleep(this.process, this.backoffMs(failures));
      if (progress.abandoned) throw progress.lastError;
    }
  }
}

interface Progress {
  abandoned: boolean;
  lastError: ClientError | undefined;
}
