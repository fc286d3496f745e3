import type { TransactionCause, TransactionState } from '../../../shared/events/coordinator.ts';
import type { PartitionsOfTopic } from '../../../shared/topic-partition.ts';
import { defineStruct } from '../../protocol/schema/define.ts';
import { array, int16, int32, int64, int8, string } from '../../protocol/schema/fields.ts';
import type { Producer, RecordCodec } from '../coordination/entry.ts';

export interface TransactionalProducer extends Producer {
  readonly transactionalId: string;
}

/** A transactional id's producer, and its latest transaction. */
export interface Transaction extends Producer {
  readonly state: TransactionState;
  readonly topics: readonly PartitionsOfTopic[];
  readonly timeoutMs: number;
  /** -1 before the producer's first transaction. */
  readonly startTimeMs: number;
  readonly updateTimeMs: number;
  /** The earlier epoch that may claim this one, as its own request or timeout raised it (KIP-360). Not stored. */
  readonly bumpedFrom?: Producer;
}

export interface TransactionRecord {
  readonly transactionalId: string;
  /** Null forgets the id. */
  readonly transaction: Transaction | null;
  /** For events only; it is not stored. */
  readonly cause?: TransactionCause;
}

/** In the order of their ids. */
export const TRANSACTION_STATES: readonly TransactionState[] = [
  'Empty',
  'Ongoing',
  'PrepareCommit',
  'PrepareAbort',
  'CompleteCommit',
  'CompleteAbort',
];

/** Its outcome is decided, and its markers are being written. */
export const isEnding = ({ state }: Transaction): boolean =>
  state === 'PrepareCommit' || state === 'PrepareAbort';

export const isOverdue = ({ state, startTimeMs, timeoutMs }: Transaction, nowMs: number): boolean =>
  state === 'Ongoing' && startTimeMs + timeoutMs < nowMs;

const Key = defineStruct({
  name: 'TransactionLogKey',
  versions: [0, 0],
  fields: { transactionalId: string },
});

const Value = defineStruct({
  name: 'TransactionLogValue',
  versions: [0, 0],
  fields: {
    producerId: int64,
    producerEpoch: int16,
    timeoutMs: int32,
    status: int8,
    topics: array({ topic: string, partitions: array(int32) }).nullable(),
    updateTimeMs: int64,
    startTimeMs: int64,
  },
});

/** The records of __transaction_state, in Kafka's format. */
export const TRANSACTION_RECORDS: RecordCodec<TransactionRecord> = {
  encode({ transactionalId, transaction }) {
    const key = Key.encode({ transactionalId });
    if (!transaction) return { key, value: null };
    const { state, topics } = transaction;
    const status = TRANSACTION_STATES.indexOf(state);
    return {
      key,
      value: Value.encode({ ...transaction, status, topics: state === 'Empty' ? null : topics }),
    };
  },
  decode(key, value) {
    const { transactionalId } = Key.decode(key);
    if (!value) return { transactionalId, transaction: null };
    const { status, topics, ...rest } = Value.decode(value);
    const state = TRANSACTION_STATES[status];
    return state && { transactionalId, transaction: { ...rest, state, topics: topics ?? [] } };
  },
};
