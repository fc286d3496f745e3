import type { TransactionCause, TransactionEvent } from '../../../shared/events/coordinator.ts';
import { flatten } from '../../../shared/topic-partition.ts';
import { isOverdue, type Transaction, type TransactionRecord } from './transaction.ts';

export function transactionEvent(
  record: TransactionRecord,
  transaction: Transaction,
  previous: Transaction = transaction,
): TransactionEvent {
  const { transactionalId, cause = causeOf(previous, transaction) } = record;
  const { producerId, producerEpoch, state } = transaction;
  const partitions = flatten((cause === 'markers-written' ? previous : transaction).topics);
  return {
    type: 'transaction-state-changed',
    transactionalId,
    producerId,
    producerEpoch,
    state,
    partitions,
    cause,
  };
}

/** Of a step that an earlier coordinator wrote, and did not live to see committed. */
function causeOf(
  previous: Transaction,
  { state, producerEpoch, updateTimeMs }: Transaction,
): TransactionCause {
  if (state === 'CompleteCommit' || state === 'CompleteAbort') return 'markers-written';
  if (state !== 'PrepareAbort' || producerEpoch === previous.producerEpoch) return 'producer';
  return isOverdue(previous, updateTimeMs) ? 'timeout' : 'fenced';
}
