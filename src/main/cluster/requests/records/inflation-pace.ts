import { inflatedBytes } from '../../../protocol/records/compression.ts';
import type { Process } from '../../../runtime/process.ts';
import { wait, type Task } from '../../../runtime/task.ts';

/** Once a request has inflated this much, its other batches wait for a later event. */
const BYTES_PER_EVENT = 16 * 1024 * 1024;

/** Spreads one request's batches over events, in order: a few kilobytes can inflate to gigabytes while all brokers wait. */
export class InflationPace {
  readonly #process: Process;
  readonly #waiting: (() => void)[] = [];
  #resumedCount = 0;
  #startBytes = inflatedBytes();

  constructor(process: Process) {
    this.#process = process;
  }

  /** Every batch asks in the event that made this, so that it counts no other's work. */
  get isSpent(): boolean {
    return inflatedBytes() - this.#startBytes >= BYTES_PER_EVENT;
  }

  turn(): Task {
    return wait((resume) => {
      if (this.#waiting.push(resume) === 1) this.#process.soon(this.#goOn);
    });
  }

  readonly #goOn = (): void => {
    this.#startBytes = inflatedBytes();
    while (this.#resumedCount < this.#waiting.length) {
      if (this.isSpent) return this.#process.soon(this.#goOn);
      this.#waiting[this.#resumedCount++]?.();
    }
  };
}
