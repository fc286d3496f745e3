import { ErrorCode } from '../../../protocol/errors.ts';
import type { Broker } from '../../broker/broker.ts';
import { checkNotEnding, ownedBy } from '../../transactions/transitions.ts';
import { VerifyTransaction } from '../../transactions/verification.ts';
import { handler } from '../handler.ts';

export const verifyTransaction = handler(VerifyTransaction, function* ({ transactions }: Broker, write) {
  const { transactionalId } = write;
  const transaction = ownedBy(transactions.shardFor(transactionalId).committed.get(transactionalId), write);
  checkNotEnding(transaction);
  const added = transaction.topics
    .find(({ topic }) => topic === write.topic)
    ?.partitions.includes(write.partition);
  return { errorCode: added ? ErrorCode.NONE : ErrorCode.TRANSACTION_ABORTABLE };
});
