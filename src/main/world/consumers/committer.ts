import type { ConsumerSpec } from '../../../shared/actors/consumer.ts';
import type { Consumer } from '../../client/consumer/consumer.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { expected, type ClientError } from '../../client/errors.ts';
import type { PartitionOffset } from '../../../shared/topic-partition.ts';
import type { Process } from '../../runtime/process.ts';
import type { Task } from '../../runtime/task.ts';

const COMMIT_RETRY_MS = 1000;

export function offsetAfter({ topic, partition, offset, leaderEpoch }: ConsumerRecord): PartitionOffset {
  return { topic, partition, offset: offset + 1, leaderEpoch };
}

/** An application's own commits. A failed one is no reason to stop: the next covers it, or a reader repeats it. */
export class Committer {
  readonly #process: Process;
  readonly #client: Consumer;
  readonly #onFailure: (error: ClientError) => void;
  #isFinished = false;

  constructor(process: Process, client: Consumer, onFailure: (error: ClientError) => void) {
    this.#process = process;
    this.#client = client;
    this.#onFailure = onFailure;
  }

  /** Without offsets, it commits all that poll has returned. */
  *commit(call: ConsumerSpec['commitCall'], offsets?: readonly PartitionOffset[]): Task {
    if (call !== 'sync') return this.#commitAsync(call === 'async-retry', offsets);
    try {
      yield* this.#client.commitSync(offsets);
    } catch (error) {
      this.#onFailure(expected(error));
    }
  }

  /** No retry follows. */
  finish(): void {
    this.#isFinished = true;
  }

  /** The retry is the mistake that the client avoids: it does not look whether a later commit has been made. */
  #commitAsync(retries: boolean, offsets: readonly PartitionOffset[] | undefined): void {
    this.#client.commitAsync(offsets, (sent, error) => {
      if (!error) return;
      this.#onFailure(error);
      if (retries && error.retriable)
        this.#process.after(COMMIT_RETRY_MS, () => this.#isFinished || this.#commitAsync(true, sent));
    });
  }
}
