import type { Task } from '../../runtime/task.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';

/** Its bytes may be the broker's own: never change them. */
export interface ConsumerRecord extends TopicPartition {
  readonly topicId: string;
  readonly offset: number;
  /** Of the record's batch. With the offset it names the record for good, even after a truncation. */
  readonly leaderEpoch: number;
  readonly timestampMs: number;
  readonly timestampType: 'CreateTime' | 'LogAppendTime';
  readonly key: Buffer | null;
  readonly value: Buffer | null;
  readonly headers: readonly { readonly key: string; readonly value: Buffer | null }[];
}

/** Who is committing, so that the coordinator can refuse a member that has been replaced. */
export interface GroupMetadata {
  readonly groupId: string;
  /** The member epoch under the consumer protocol; -1 outside a group. */
  readonly generation: number;
  readonly memberId: string;
  readonly instanceId: string | null;
}

/** Runs inside poll or close, and may use the consumer, as to commit or to seek. */
export interface RebalanceListener {
  onAssigned?(partitions: readonly TopicPartition[]): Task;
  /** Also for partitions that were lost, which others may own already. */
  onRevoked?(partitions: readonly TopicPartition[]): Task;
}
