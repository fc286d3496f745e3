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
  // Shared with any other write of this producer that is being verified, such as the one that this retries.
  const guard = verifications.get(producerId) ?? Symbol();
  verifications.set(producerId, guard);
  const { topic, partition } = log;
  const errorCode = yield* broker.transactions.verify({
    transactionalId,
    producerId,
    producerEpoch,
    topic,
    partition,
  });
  const voided = verifications.get(producerId) !== guard;
  if (errorCode === ErrorCode.NONE && !voided) return;
  if (errorCode === ErrorCode.NONE)
    throw new KafkaError(
      ErrorCode.INVALID_TXN_STATE,
      'The transaction ended while this write was being verified.',
    );
  // No marker will come for a producer that the coordinator does not know.
  if (errorCode === ErrorCode.INVALID_PRODUCER_ID_MAPPING && !voided) verifications.delete(producerId);
  const tooNew = errorCode === ErrorCode.TRANSACTION_ABORTABLE && !knowsAbortable;
  throw new KafkaError(tooNew ? ErrorCode.INVALID_TXN_STATE : errorCode);
}
