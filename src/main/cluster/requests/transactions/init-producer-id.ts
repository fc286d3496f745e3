import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { InitProducerId } from '../../../protocol/messages/init-producer-id.ts';
import type { Broker } from '../../broker/broker.ts';
import { handler } from '../handler.ts';
import { withFencingFor } from './fencing.ts';

const FIRST_VERSION_WITH_FENCED = 4;

export const initProducerId = handler(InitProducerId, function* (broker: Broker, request, { version }) {
  const { transactionalId, transactionTimeoutMs, producerId, producerEpoch } = request;
  const { transactions, settings } = broker;
  if ((producerId === -1) !== (producerEpoch === -1) || transactionalId === '')
    throw new KafkaError(ErrorCode.INVALID_REQUEST);
  if (transactionalId === null) return { producerId: yield* transactions.newProducerId(), producerEpoch: 0 };
  if (transactionTimeoutMs <= 0 || transactionTimeoutMs > settings['transaction.max.timeout.ms'])
    throw new KafkaError(ErrorCode.INVALID_TRANSACTION_TIMEOUT);
  const expected = producerId === -1 ? undefined : { producerId, producerEpoch };
  return yield* withFencingFor(version >= FIRST_VERSION_WITH_FENCED, () =>
    transactions.initProducer(transactionalId, transactionTimeoutMs, expected),
  );
});
