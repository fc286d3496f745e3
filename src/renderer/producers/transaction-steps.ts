import type { ProducerStatus, TransactionStatus } from '../../shared/actors/producer.ts';

export type TransactionStep = 'begin' | 'commit' | 'abort';

/** An end that timed out can only be tried again. */
const STEPS: Record<TransactionStatus['state'], TransactionStep[]> = {
  uninitialized: ['begin'],
  ready: ['begin'],
  open: ['commit', 'abort'],
  abortable: ['abort'],
  committing: ['commit'],
  aborting: ['abort'],
  fenced: [],
};

/** What the user may do with a producer's transaction now. */
export function transactionSteps({ transaction, state, stream }: ProducerStatus): TransactionStep[] {
  return !transaction || (state === 'streaming' && stream?.commitEvery) ? [] : STEPS[transaction.state];
}
