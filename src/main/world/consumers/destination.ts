import type { ConsumerRecord } from '../../client/consumer/record.ts';
import type { PartitionOffset, TopicPartition } from '../../../shared/topic-partition.ts';
import type { Task } from '../../runtime/task.ts';

/** Where an application puts the result of its work. It tells the ledger what became of each record. */
export interface Destination {
  /** Returns false if the destination is down. */
  write(record: ConsumerRecord, inHand: () => ConsumerRecord[]): Task<boolean>;
  open?(): Task;
  /** Where the application is to go on, if the destination knows better than the group. */
  storedOffsets?(partitions: readonly TopicPartition[]): PartitionOffset[];
}
