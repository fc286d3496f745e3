import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import { InitProducerId } from '../../protocol/messages/init-producer-id.ts';
import { Signal } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import { check, expected, type ClientError } from '../errors.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import type { Session } from '../network/session.ts';
import type { ProducerIdentity } from './batch.ts';
import type { PartitionQueue } from './partition-queue.ts';

const MAX_EPOCH = 2 ** 15 - 1;

/** Gives an idempotent producer its id and epoch, and says when a partition may be written under them. */
export interface IdentitySource {
  readonly changed: Signal;
  /** While set, batches that were never sent fail with it. */
  readonly error: Error | undefined;
  /** Undefined while the queue's batches must wait. */
  identityFor(queue: PartitionQueue): ProducerIdentity | undefined;
  /** A later epoch under which to start again from sequence 0, if the producer may take one by itself. */
  nextEpoch(): ProducerIdentity | undefined;
  /** A batch has failed for good. */
  spoil(error: Error): void;
}

/** Without transactions, any broker hands out an id, and the producer raises the epoch by itself. */
export class PlainIdentity implements IdentitySource {
  readonly changed = new Signal();
  readonly #session: Session<ProducerSettings>;
  #identity: ProducerIdentity | undefined;
  #asking = false;
  error: ClientError | undefined;

  constructor(session: Session<ProducerSettings>) {
    this.#session = session;
  }

  identityFor(): ProducerIdentity | undefined {
    if (!this.#identity && !this.#asking) start(this.#obtain());
    return this.#identity;
  }

  nextEpoch(): ProducerIdentity | undefined {
    if (!this.#identity) return undefined;
    const next = { ...this.#identity, producerEpoch: this.#identity.producerEpoch + 1 };
    // The last epoch still serves this partition, while the others move on to a new id.
    this.#identity = next.producerEpoch < MAX_EPOCH ? next : undefined;
    return next;
  }

  spoil(): void {}

  *#obtain(): Task {
    this.#asking = true;
    try {
      this.#identity = yield* this.#session.retrying('Getting a producer id', Infinity, () =>
        askForProducerId(this.#session.brokers.leastLoaded()),
      );
      this.#asking = false;
    } catch (error) {
      this.error = expected(error);
    }
    this.changed.notify();
  }
}

/** One attempt. A producer without transactions has no timeout for them. */
export function* askForProducerId(link: BrokerLink): Task<ProducerIdentity> {
  const response = yield* link.call(InitProducerId, {
    transactionalId: null,
    transactionTimeoutMs: 2 ** 31 - 1,
  });
  check(response, 'Getting a producer id');
  return { producerId: response.producerId, producerEpoch: response.producerEpoch };
}
