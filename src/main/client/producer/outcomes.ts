import type { ProducerBatchRef } from '../../../shared/events/client.ts';
import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import { ClientError, clientFailureOf, hasCode } from '../errors.ts';
import type { ClusterView } from '../network/cluster-view.ts';
import type { Session } from '../network/session.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import type { Accumulator } from './accumulator.ts';
import type { ProducerBatch } from './batch.ts';
import type { IdentitySource } from './identity.ts';
import type { PartitionQueue } from './partition-queue.ts';

/** One try at sending one batch. */
export interface Attempt {
  readonly queue: PartitionQueue;
  readonly batch: ProducerBatch;
  readonly leaderEpoch: number;
  /** No earlier batch of the partition was unanswered. */
  readonly wasOldest: boolean;
}

/** Decides what becomes of a batch: delivered, retried, split, failed or expired. */
export class Outcomes {
  readonly #session: Session<ProducerSettings>;
  readonly #view: ClusterView;
  readonly #accumulator: Accumulator;
  readonly #identities: IdentitySource | undefined;

  constructor(
    session: Session<ProducerSettings>,
    view: ClusterView,
    accumulator: Accumulator,
    identities: IdentitySource | undefined,
  ) {
    this.#session = session;
    this.#view = view;
    this.#accumulator = accumulator;
    this.#identities = identities;
  }

  refTo(queue: PartitionQueue, batch: ProducerBatch): ProducerBatchRef {
    return { partition: this.#view.refTo(queue), sendIds: batch.sendIds, attempt: batch.attempts };
  }

  deliver({ queue, batch }: Attempt, baseOffset: number, logAppendTimeMs: number): void {
    // It expired while in flight, and the application has been told that it failed.
    if (batch.state === 'done') return;
    this.#accumulator.remove(queue, batch, true);
    this.#session.emit({ type: 'batch-delivered', ...this.refTo(queue, batch), baseOffset });
    this.#callBack(queue, batch, baseOffset, logAppendTimeMs, undefined);
  }

  reject(attempt: Attempt, error: ClientError): void {
    const { queue, batch, leaderEpoch } = attempt;
    if (batch.state === 'done') return;
    if (error.code === 'DUPLICATE_SEQUENCE_NUMBER') return this.deliver(attempt, -1, -1);
    batch.isInDoubt ||= hasCode(error, 'NETWORK_EXCEPTION', 'REQUEST_TIMED_OUT');
    const split = error.code === 'MESSAGE_TOO_LARGE' && batch.count > 1;
    if (split) {
      queue.split(batch);
    } else if (batch.attempts <= this.#session.settings.retries && this.#recover(attempt, error)) {
      batch.retry = {
        dueMs: this.#session.process.nowMs() + this.#session.backoffMs(batch.attempts),
        leaderEpoch,
        error,
      };
      queue.requeue(batch);
    } else {
      return this.fail(queue, batch, error);
    }
    this.#session.emit({
      type: 'batch-retrying',
      ...this.refTo(queue, batch),
      failure: clientFailureOf(error),
      split,
    });
  }

  fail(queue: PartitionQueue, batch: ProducerBatch, error: Error): void {
    if (batch.state === 'done') return;
    this.#accumulator.remove(queue, batch, false);
    this.#identities?.spoil(error);
    this.#session.emit({
      type: 'batch-failed',
      ...this.refTo(queue, batch),
      failure: clientFailureOf(error),
    });
    this.#callBack(queue, batch, -1, -1, error);
  }

  /** Fails the batches past delivery.timeout.ms, even those in flight. Returns when the next will be. */
  expire(queue: PartitionQueue, nowMs: number): number {
    const timeoutMs = this.#session.settings['delivery.timeout.ms'];
    for (;;) {
      const { oldest } = queue;
      if (!oldest || oldest.createdMs + timeoutMs > nowMs) return (oldest?.createdMs ?? Infinity) + timeoutMs;
      oldest.isInDoubt ||= oldest.state === 'in-flight';
      const cause = oldest.retry ? ` ${oldest.retry.error.message}` : '';
      const message = `Expiring ${oldest.count} record(s) for ${partitionName(queue)}: ${timeoutMs} ms has passed since batch creation.`;
      this.fail(queue, oldest, new ClientError('TIMED_OUT', message + cause));
    }
  }

  /** Prepares for another attempt, and says whether one could succeed. */
  #recover({ queue, batch, wasOldest }: Attempt, error: ClientError): boolean {
    if (error.retriable) this.#view.requestRefresh();
    if (!hasCode(error, 'OUT_OF_ORDER_SEQUENCE_NUMBER', 'UNKNOWN_PRODUCER_ID')) return error.retriable;
    // An earlier batch that failed explains it, and that one's retry goes first.
    if (!wasOldest) return true;
    if (queue.mayStillLand(batch)) return false;
    // The gap is there to stay, which proves that no batch after it is in the log.
    const identity = this.#identities?.nextEpoch();
    if (identity) queue.renumber(identity);
    return identity !== undefined;
  }

  #callBack(
    { topic, partition }: PartitionQueue,
    batch: ProducerBatch,
    baseOffset: number,
    logAppendTimeMs: number,
    error: Error | undefined,
  ): void {
    batch.timestampsMs.forEach((createdMs, index) => {
      const offset = baseOffset < 0 ? -1 : baseOffset + index;
      const timestampMs = logAppendTimeMs < 0 && !error ? createdMs : logAppendTimeMs;
      if (!this.#session.crashed) batch.callbacks[index]?.({ topic, partition, offset, timestampMs }, error);
    });
    if (!this.#session.crashed) this.#accumulator.settled.notify();
  }
}
