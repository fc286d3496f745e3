import { ListTransactions } from '../../../protocol/messages/list-transactions.ts';
import type { Broker } from '../../broker/broker.ts';
import { namePattern } from '../../coordination/pattern.ts';
import { TRANSACTION_STATES } from '../../transactions/transaction.ts';
import { handler } from '../handler.ts';

/** Kafka has two more states, which it never stores. */
const STATE_NAMES = [...TRANSACTION_STATES, 'Dead', 'PrepareEpochFence'];

export const listTransactions = handler(
  ListTransactions,
  function* ({ transactions, process }: Broker, request) {
    const { stateFilters, producerIdFilters, durationFilter, transactionalIdPattern } = request;
    const matches = transactionalIdPattern ? namePattern(transactionalIdPattern) : () => true;
    const [producerIds, states] = [new Set(producerIdFilters), new Set(stateFilters)];
    const transactionStates = transactions
      .allShards()
      .flatMap((shard) => [...shard.committed])
      .filter(
        ([transactionalId, { producerId, state, startTimeMs }]) =>
          (producerIds.size === 0 || producerIds.has(producerId)) &&
          (states.size === 0 || states.has(state)) &&
          (durationFilter < 0 || process.wallMs() - startTimeMs > durationFilter) &&
          matches(transactionalId),
      )
      .map(([transactionalId, { producerId, state }]) => ({
        transactionalId,
        producerId,
        transactionState: state,
      }));
    const unknownStateFilters = [...states].filter((name) => !STATE_NAMES.includes(name));
    return { unknownStateFilters, transactionStates };
  },
);
