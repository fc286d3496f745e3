import type { OffsetRange, PartitionRef } from './cluster.ts';

export type PartitionChoice = 'explicit' | 'custom' | 'murmur2' | 'crc32' | 'sticky' | 'round-robin';

/** Why a call failed: the name of a Kafka error, or of one that the client raises, such as `TIMED_OUT`. */
export interface ClientFailure {
  readonly code: string;
  readonly message: string;
}

export interface ProducerBatchRef {
  readonly partition: PartitionRef;
  /** One for each record, in order; -1 where the record has none. Every event of a batch has the same array. */
  readonly sendIds: readonly number[];
  /** How often the batch has been sent so far. */
  readonly attempt: number;
}

type ProducerEvent =
  /** The record waits in a batch. Only records with a `sendId` are reported. */
  | { type: 'record-partitioned'; sendId: number; partition: PartitionRef; choice: PartitionChoice }
  /** The record never reached a batch, so it is certainly not in the log. */
  | { type: 'record-refused'; sendId: number; topic: string; failure: ClientFailure }
  | ({
      type: 'batch-sent';
      brokerId: number;
      acks: number;
      idempotent: boolean;
      /** How its records were partitioned. Undefined if they differ. */
      choice: PartitionChoice | undefined;
      /** The very buffer that the broker's events will carry. Do not keep it. */
      bytes: Uint8Array;
    } & ProducerBatchRef)
  /** The last attempt failed and another will follow. After a split, its records go on in smaller batches. */
  | ({ type: 'batch-retrying'; failure: ClientFailure; split: boolean } & ProducerBatchRef)
  /** The callbacks hear of success. With acks=0 the offset is -1. */
  | ({ type: 'batch-delivered'; baseOffset: number } & ProducerBatchRef)
  /** The callbacks hear of failure. If it was ever sent, the batch may be in the log all the same. */
  | ({ type: 'batch-failed'; failure: ClientFailure } & ProducerBatchRef)
  | { type: 'transaction-begun' | 'transaction-committed' | 'transaction-aborted' };

export type PositionCause =
  /** The group's committed offset. */
  | 'committed'
  | 'seek'
  /** auto.offset.reset, with no committed offset. */
  | 'no-offset'
  /** auto.offset.reset, as the position lay outside the log. */
  | 'out-of-range'
  /** A new leader does not have the records that were read last. */
  | 'truncation';

/** `sync`, `async` and `transaction` are the application's calls; the rest are auto commit's moments. */
export type CommitTrigger =
  'sync' | 'async' | 'transaction' | 'poll' | 'timer' | 'rebalance' | 'assign' | 'close';

export interface Commit {
  readonly groupId: string;
  /** Each offset is the next one to read. */
  readonly offsets: readonly { readonly partition: PartitionRef; readonly offset: number }[];
  readonly auto: boolean;
  readonly trigger: CommitTrigger;
}

type ConsumerEvent =
  /** Poll moved the position over this range, which may hold markers, aborted records and compacted gaps. */
  | ({ type: 'records-polled'; partition: PartitionRef; count: number; brokerId: number } & OffsetRange)
  /** `from` is unset when the partition had no position yet. */
  | {
      type: 'position-set';
      partition: PartitionRef;
      from: number | undefined;
      to: number;
      cause: PositionCause;
    }
  /** A commit that was sent may take effect although no answer ever comes. */
  | { type: 'commit-sent' | 'commit-succeeded'; commit: Commit }
  | { type: 'commit-failed'; commit: Commit; failure: ClientFailure }
  /** The leader sent this consumer to a follower; -1 is back to the leader. */
  | { type: 'read-replica-changed'; partition: PartitionRef; brokerId: number }
  | { type: 'rebalance-started'; reason: string }
  | { type: 'group-joined'; memberId: string; generation: number }
  | { type: 'group-left'; reason: 'close' | 'poll-timeout' }
  /** Lost partitions were taken away with no chance to commit. Each list holds only what changed. */
  | {
      type: 'partitions-assigned' | 'partitions-revoked' | 'partitions-lost';
      partitions: readonly PartitionRef[];
    };

export type ClientEvent = ProducerEvent | ConsumerEvent;
