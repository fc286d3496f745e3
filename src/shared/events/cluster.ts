import type { NodeState } from '../cluster/status.ts';
import type { Fault } from '../faults/fault.ts';
import type { CoordinatorEvent } from './coordinator.ts';
import type { StorageEvent } from './storage.ts';

/** The id tells a topic from an earlier one of the same name. */
export interface PartitionRef {
  readonly topic: string;
  readonly topicId: string;
  readonly partition: number;
}

export interface ReplicaRef extends PartitionRef {
  readonly brokerId: number;
}

/** From `startOffset` up to, but not including, `endOffset`. */
export interface OffsetRange {
  readonly startOffset: number;
  readonly endOffset: number;
}

export interface EpochStart {
  readonly epoch: number;
  readonly startOffset: number;
}

export type Election = 'first' | 'clean' | 'preferred' | 'eligible' | 'last-known' | 'unclean' | 'none';

/** One batch of a Produce request. Partition, leader epoch and offset together name a record for good. */
export interface ProducedBatch extends OffsetRange {
  readonly replica: ReplicaRef;
  readonly leaderEpoch: number;
  readonly acks: number;
  readonly clientId: string;
  /** The caller's host: an actor's name, or `outside`. */
  readonly caller: string | number;
  readonly connectionId: number;
  /** As the client named itself on this connection (KIP-511), or empty. */
  readonly clientSoftware: string;
  /** The very buffer that the producer sent, which ties it to a built-in send. Do not keep it. */
  readonly bytes: Uint8Array;
}

export type ReplicationEvent =
  | { type: 'batch-appended'; batch: ProducedBatch }
  /** Success is on its way back. For a repeat that idempotence caught, the batch names the first copy. */
  | { type: 'batch-acknowledged'; batch: ProducedBatch; repeat: boolean }
  /** The batch is in the log, but its producer gets an error, or no answer (`errorCode` undefined). */
  | { type: 'batch-unacknowledged'; batch: ProducedBatch; errorCode: number | undefined }
  /** Here and in a fetch, `leaderEpoch` is the last record's, which tells whose log the records are from. */
  | ({ type: 'records-replicated'; replica: ReplicaRef; leaderId: number; leaderEpoch: number } & OffsetRange)
  | { type: 'high-watermark-advanced'; replica: ReplicaRef; leaderEpoch: number; highWatermark: number }
  /** From now on this log is the partition's history. Its newest epoch starts at its log end. */
  | {
      type: 'leadership-taken';
      replica: ReplicaRef;
      leaderEpoch: number;
      epochs: readonly EpochStart[];
      logStartOffset: number;
      logEndOffset: number;
    }
  | ({
      type: 'log-truncated';
      replica: ReplicaRef;
      reason: 'diverged' | 'historic-high-watermark' | 'power-loss' | 'wipe' | 'rebuild';
    } & OffsetRange)
  | ({
      type: 'records-fetched';
      replica: ReplicaRef;
      leaderEpoch: number;
      clientId: string;
      caller: string | number;
      connectionId: number;
    } & OffsetRange);

export type ControlEvent =
  | { type: 'node-state-changed'; nodeId: number; state: NodeState }
  | { type: 'disk-wiped'; nodeId: number }
  | { type: 'fault-started' | 'fault-ended' | 'fault-struck'; faultId: number; fault: Fault }
  | { type: 'controller-changed'; nodeId: number; epoch: number }
  | { type: 'broker-fenced' | 'broker-unfenced'; brokerId: number }
  | { type: 'topic-created' | 'topic-deleted'; topic: string; topicId: string }
  | {
      type: 'leader-elected';
      partition: PartitionRef;
      leader: number;
      previousLeader: number;
      leaderEpoch: number;
      election: Election;
    }
  | {
      type: 'isr-changed';
      partition: PartitionRef;
      isr: readonly number[];
      previousIsr: readonly number[];
      minInsyncReplicas: number;
    };

export type ClusterEvent =
  | ReplicationEvent
  | ControlEvent
  | CoordinatorEvent
  | (StorageEvent & { brokerId: number })
  /** A client's connection, closed by either end. A node that dies reports none. */
  | { type: 'connection-closed'; nodeId: number; connectionId: number }
  /** A bug of ours. The request was answered with UNKNOWN_SERVER_ERROR. */
  | { type: 'request-crashed'; nodeId: number; api: string; stack: string };
