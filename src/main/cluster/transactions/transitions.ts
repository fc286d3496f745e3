import { flatten, gather, type TopicPartition } from '../../../shared/topic-partition.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { Producer } from '../coordination/entry.ts';
import { isEnding, type Transaction } from './transaction.ts';

// The state machine of KIP-98. Each step returns the next state, the same one if nothing need be written,
// or throws KafkaError.

/** One epoch is kept back, to fence the last producer of an id. */
const LAST_EPOCH = 2 ** 15 - 2;

const isSame = (a: Producer, b: Producer | undefined): boolean =>
  a.producerId === b?.producerId && a.producerEpoch === b.producerEpoch;

/** Throws KafkaError unless the transactional id belongs to this producer, in this epoch. */
export function ownedBy(transaction: Transaction | undefined, producer: Producer): Transaction {
  if (transaction?.producerId !== producer.producerId)
    throw new KafkaError(ErrorCode.INVALID_PRODUCER_ID_MAPPING);
  if (transaction.producerEpoch !== producer.producerEpoch) throw new KafkaError(ErrorCode.PRODUCER_FENCED);
  return transaction;
}

export function checkNotEnding(transaction: Transaction): void {
  if (isEnding(transaction)) throw new KafkaError(ErrorCode.CONCURRENT_TRANSACTIONS);
}

export function needsProducerId(transaction: Transaction | undefined): boolean {
  return !transaction || transaction.producerEpoch >= LAST_EPOCH;
}

interface Initialization {
  readonly timeoutMs: number;
  /** Given by a running producer that wants a new epoch, and not by a new one. */
  readonly expected: Producer | undefined;
  readonly spareProducerId: number | undefined;
  readonly nowMs: number;
}

/** An open transaction is aborted first, and the producer must ask again once that is done. */
export function initialize(current: Transaction | undefined, request: Initialization): Transaction {
  const { timeoutMs, expected, spareProducerId, nowMs } = request;
  const fresh = { state: 'Empty', topics: [], timeoutMs, startTimeMs: -1, updateTimeMs: nowMs } as const;
  if (current) {
    const repeats = expected !== undefined && isSame(expected, current.bumpedFrom);
    if (expected && !repeats && expected.producerId !== current.producerId)
      throw new KafkaError(ErrorCode.PRODUCER_FENCED);
    checkNotEnding(current);
    if (current.state === 'Ongoing') return fence(current, nowMs, isSame(current, expected));
    if (repeats && current.producerEpoch <= LAST_EPOCH) return { ...current, ...fresh };
    if (expected && !repeats && !isSame(expected, current)) throw new KafkaError(ErrorCode.PRODUCER_FENCED);
    if (!needsProducerId(current))
      return { ...current, ...fresh, producerEpoch: current.producerEpoch + 1, bumpedFrom: expected };
  }
  // It was not needed when the request arrived.
  if (spareProducerId === undefined) throw new KafkaError(ErrorCode.CONCURRENT_TRANSACTIONS);
  return { ...fresh, producerId: spareProducerId, producerEpoch: 0, bumpedFrom: current && expected };
}

/**
 * Aborts in a higher epoch, so that each partition refuses the old one once it has the marker. Unless a rival
 * caused it, the producer may ask for that epoch and go on (KIP-588).
 */
export function fence(current: Transaction, nowMs: number, mayResume: boolean): Transaction {
  const producerEpoch = Math.min(current.producerEpoch, LAST_EPOCH) + 1;
  const bumpedFrom = mayResume
    ? { producerId: current.producerId, producerEpoch: current.producerEpoch }
    : undefined;
  return { ...current, state: 'PrepareAbort', producerEpoch, updateTimeMs: nowMs, bumpedFrom };
}

export function addPartitions(
  current: Transaction,
  added: readonly TopicPartition[],
  nowMs: number,
): Transaction {
  checkNotEnding(current);
  const before = flatten(current.topics);
  const topics = gather([...before, ...added]);
  if (current.state !== 'Ongoing')
    return { ...current, state: 'Ongoing', topics, startTimeMs: nowMs, updateTimeMs: nowMs };
  return flatten(topics).length === before.length ? current : { ...current, topics, updateTimeMs: nowMs };
}

export function end(current: Transaction, committed: boolean, nowMs: number): Transaction {
  const [prepared, completed] = committed
    ? (['PrepareCommit', 'CompleteCommit'] as const)
    : (['PrepareAbort', 'CompleteAbort'] as const);
  if (current.state === 'Ongoing') return { ...current, state: prepared, updateTimeMs: nowMs };
  if (current.state === completed) return current;
  throw new KafkaError(
    current.state === prepared ? ErrorCode.CONCURRENT_TRANSACTIONS : ErrorCode.INVALID_TXN_STATE,
  );
}

export function complete(current: Transaction, nowMs: number): Transaction {
  const state = current.state === 'PrepareCommit' ? 'CompleteCommit' : 'CompleteAbort';
  return { ...current, state, topics: [], updateTimeMs: nowMs };
}
