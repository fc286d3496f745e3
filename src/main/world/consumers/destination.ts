import type { ConsumerRecord } from '../../client/consumer/record.ts';
import type { PartitionOffset, TopicPartition } from '../../../shared/topic-partition.ts';
import type { Task } from '../../runtime/task.ts';

/** What a destination may ask of the worker while it has a record. */
export interface Workplace {
  /** The record, and those that wait behind it. */
  readonly inHand: () => ConsumerRecord[];
  enter(step: 'work' | 'write'): void;
}

/** Where an application puts the result of its work. It tells the ledger what became of each record. */
export interface Destination {
  /** Returns false if the destination is down. */
  write(record: ConsumerRecord, workplace: Workplace): Task<boolean>;
  open?(): Task;
  /** Where the application is to go on, if the destination knows better than the group. */
  storedOffsets?(partitions: readonly TopicPartition[]): PartitionOffset[];
}
