import type { TopicPartition } from '../topic-partition.ts';

export type GroupType = 'classic' | 'consumer';

/** Kafka's names. The two rebalance states are a classic group's; Assigning and Reconciling are KIP-848's. */
export type GroupState =
  'Empty' | 'PreparingRebalance' | 'CompletingRebalance' | 'Assigning' | 'Reconciling' | 'Stable' | 'Dead';

export interface MemberStatus {
  memberId: string;
  /** Set for a static member (KIP-345). */
  instanceId: string | null;
  clientId: string;
  /** Empty where the group's protocol is not the consumer's, whose assignments alone can be read. */
  assignment: TopicPartition[];
}

interface CommittedOffsetStatus extends TopicPartition {
  /** The next offset to read. */
  offset: number;
  /** A real cluster does not tell it. */
  commitTimeMs?: number;
}

export interface GroupStatus {
  groupId: string;
  coordinatorId: number;
  type: GroupType;
  state: GroupState;
  /** `consumer` for consumers; empty for a group that only holds offsets. */
  protocolType: string;
  /** The assignor in use, or empty. */
  assignor: string;
  /** A classic group's generation, or the group epoch of KIP-848. -1 where a real cluster does not tell it. */
  generation: number;
  members: MemberStatus[];
  offsets: CommittedOffsetStatus[];
}
