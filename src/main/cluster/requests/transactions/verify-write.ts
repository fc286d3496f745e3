import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import type { Task } from '../../../runtime/task.ts';
import type { Broker } from '../../broker/broker.ts';
import type { Leader } from '../../replication/leader.ts';
import type { TransactionalProducer } from '../../transactions/transaction.ts';

/**
 * Throws KafkaError unless the leader's partition is in the producer's open transaction (KIP-890).
 * The write must follow in the same event, before any marker can.
 */
export function* verifyWrite(
  broker: Broker,
  { log, verifications }: Leader,
  { transactionalId, producerId, producerEpoch }: TransactionalProducer,
  knowsAbortable: boolean,
): Task {
  if (log.producers.hasOpenTransaction(producerId, producerEpoch)) return;
  // A write and its retry can be verified at once. A marker removes the whole set.
  const waiting = verifications.get(producerId) ?? new Set<symbol>();
  const ticket = Symbol();
  verifications.set(producerId, waiting.add(ticket));
  const write = { transactionalId, producerId, producerEpoch, topic: log.topic, partition: log.partition };
  const errorCode = yield* broker.transactions.verify(write);
  const ended = verifications.get(producerId) !== waiting;
  waiting.delete(ticket);
  if (!ended && waiting.size === 0) verifications.delete(producerId);

  if (errorCode === ErrorCode.NONE) {
    if (!ended) return;
    throw new KafkaError(
      ErrorCode.INVALID_TXN_STATE,
      'The transaction ended while this write was being verified.',
    );
  }
  const tooNew = errorCode === ErrorCode.TRANSACTION_ABORTABLE && !knowsAbortable;
  throw new KafkaError(tooNew ? ErrorCode.INVALID_TXN_STATE : errorCode);
}
