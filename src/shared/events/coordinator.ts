import type { GroupState } from '../cluster/groups.ts';
import type { TopicPartition } from '../topic-partition.ts';

export interface MemberRef {
  readonly groupId: string;
  readonly memberId: string;
  readonly instanceId: string | null;
  readonly clientId: string;
}

/** `rebalance-timeout`: alive, but too slow to rejoin, sync or give up partitions. `replaced`: by its static twin. */
export type LeaveReason = 'left' | 'session-timeout' | 'rebalance-timeout' | 'replaced';

export interface CommittedOffset extends TopicPartition {
  readonly offset: number;
  /** What the group had committed before, or -1. */
  readonly previousOffset: number;
}

/** How a group hands partitions over. `consumer` is KIP-848. */
export type RebalanceProtocol = 'eager' | 'cooperative' | 'consumer';

export interface RebalanceTrigger {
  readonly kind:
    | LeaveReason
    | 'joined'
    | 'came-back'
    | 'rejoined'
    | 'subscription-changed'
    | 'topics-changed'
    | 'too-large'
    | 'not-stored'
    | 'downgraded';
  readonly members?: readonly string[];
  /** The member's own reason, if it gave one (KIP-800). */
  readonly detail?: string | undefined;
}

export type GroupEvent =
  /** It may come while a rebalance is running. */
  | {
      type: 'rebalance-triggered';
      groupId: string;
      trigger: RebalanceTrigger;
      protocol: RebalanceProtocol;
      generation: number;
    }
  /** All that a member may read from now on: what it keeps as it joins, or what it has been given. */
  | {
      type: 'holdings-changed';
      member: MemberRef;
      step: 'joining' | 'assigned';
      partitions: readonly TopicPartition[];
      protocol: RebalanceProtocol;
      state: GroupState;
    }
  | {
      type: 'group-state-changed';
      groupId: string;
      state: GroupState;
      previousState: GroupState;
      /** The generation, or the group epoch. */
      generation: number;
      /** For people, such as "consumer-1 joined". */
      reason: string;
    }
  | { type: 'member-joined'; member: MemberRef }
  /** Java and librdkafka give their `max.poll.interval.ms` as the rebalance timeout. */
  | { type: 'member-left'; member: MemberRef; reason: LeaveReason; rebalanceTimeoutMs: number }
  /** A client with the id of the partitions' owner asked where to start. An offset of -1 is none. */
  | {
      type: 'offsets-fetched';
      member: MemberRef;
      caller: string | number;
      nodeId: number;
      connectionId: number;
      offsets: readonly (TopicPartition & { readonly offset: number })[];
    }
  /** Sent once, when the commit is replicated or, for a transactional one, when its transaction commits. */
  | {
      type: 'offsets-committed';
      groupId: string;
      /** Empty for a transactional commit, and for one that an earlier coordinator took. */
      clientId: string;
      transactional: boolean;
      /** It is known to have come from no member: from a tool, or a consumer that assigns its own partitions. */
      standalone: boolean;
      offsets: readonly CommittedOffset[];
    }
  | {
      type: 'offsets-removed';
      groupId: string;
      partitions: readonly TopicPartition[];
      reason: 'expired' | 'deleted' | 'topic-deleted';
    };

export type TransactionState =
  'Empty' | 'Ongoing' | 'PrepareCommit' | 'PrepareAbort' | 'CompleteCommit' | 'CompleteAbort';

/** Who moved a transaction on: its producer, a newer producer with its id, its timeout, or the written markers. */
export type TransactionCause = 'producer' | 'fenced' | 'timeout' | 'markers-written';

export interface TransactionEvent {
  type: 'transaction-state-changed';
  transactionalId: string;
  producerId: number;
  producerEpoch: number;
  state: TransactionState;
  partitions: readonly TopicPartition[];
  cause: TransactionCause;
}

export type CoordinatorEvent = GroupEvent | TransactionEvent;
