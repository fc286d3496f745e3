import type { TopicPartition } from '../../../shared/topic-partition.ts';
import { ErrorCode } from '../../protocol/errors.ts';
import { internalApi } from '../internal-api.ts';
import type { TransactionalProducer } from './transaction.ts';

export type TransactionalWrite = TransactionalProducer & TopicPartition;

/** A leader asks whether its partition is in a producer's open transaction. In Kafka, a form of AddPartitionsToTxn. */
export const VerifyTransaction = internalApi<TransactionalWrite, { errorCode: number }>(
  'VerifyTransaction',
  (_request, errorCode) => ({ errorCode }),
);

/** A producer expects none of a coordinator's errors from a leader, so it gets one that it retries. */
export function asProduceError(errorCode: number): number {
  switch (errorCode) {
    case ErrorCode.PRODUCER_FENCED:
      return ErrorCode.INVALID_PRODUCER_EPOCH;
    case ErrorCode.CONCURRENT_TRANSACTIONS:
    case ErrorCode.COORDINATOR_LOAD_IN_PROGRESS:
    case ErrorCode.COORDINATOR_NOT_AVAILABLE:
    case ErrorCode.NOT_COORDINATOR:
      return ErrorCode.NOT_ENOUGH_REPLICAS;
    default:
      return errorCode;
  }
}
