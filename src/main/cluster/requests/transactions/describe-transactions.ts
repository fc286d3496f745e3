import { ErrorCode } from '../../../protocol/errors.ts';
import { DescribeTransactions } from '../../../protocol/messages/describe-transactions.ts';
import type { Broker } from '../../broker/broker.ts';
import { attempt, handler } from '../handler.ts';

export const describeTransactions = handler(
  DescribeTransactions,
  function* ({ transactions }: Broker, request) {
    const describe = (transactionalId: string) => {
      const transaction = transactions.shardFor(transactionalId).committed.get(transactionalId);
      if (!transaction) return { errorCode: ErrorCode.TRANSACTIONAL_ID_NOT_FOUND };
      const { state, timeoutMs, startTimeMs, producerId, producerEpoch, topics } = transaction;
      return {
        transactionState: state,
        transactionTimeoutMs: timeoutMs,
        transactionStartTimeMs: startTimeMs,
        producerId,
        producerEpoch,
        topics,
      };
    };
    return {
      transactionStates: [...new Set(request.transactionalIds)].map((transactionalId) => ({
        transactionalId,
        ...attempt(() => describe(transactionalId)),
      })),
    };
  },
);
