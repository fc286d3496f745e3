import { ErrorCode } from '../../../protocol/errors.ts';
import { DescribeTransactions } from '../../../protocol/messages/describe-transactions.ts';
import type { Broker } from '../../broker/broker.ts';
import { errorCodeOf, handler } from '../handler.ts';

export const describeTransactions = handler(
  DescribeTransactions,
  function* ({ transactions }: Broker, request) {
    const describe = (transactionalId: string) => {
      try {
        const transaction = transactions.shardFor(transactionalId).committed.get(transactionalId);
        if (!transaction) return { transactionalId, errorCode: ErrorCode.TRANSACTIONAL_ID_NOT_FOUND };
        const { state, timeoutMs, startTimeMs, producerId, producerEpoch, topics } = transaction;
        return {
          transactionalId,
          transactionState: state,
          transactionTimeoutMs: timeoutMs,
          transactionStartTimeMs: startTimeMs,
          producerId,
          producerEpoch,
          topics,
        };
      } catch (error) {
        return { transactionalId, errorCode: errorCodeOf(error) };
      }
    };
    return { transactionStates: request.transactionalIds.map(describe) };
  },
);
