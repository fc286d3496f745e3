import type { Fault } from '../faults/fault.ts';
import type { Overrides } from '../settings/setting.ts';

export const NODE_STATES = [
  'starting',
  'running',
  'frozen',
  'stopping',
  'stopped',
  'killed',
  'powered-off',
] as const;
export type NodeState = (typeof NODE_STATES)[number];

export const isRunningOrStarting = (state: NodeState): boolean => state === 'running' || state === 'starting';
export const hasProcess = (state: NodeState): boolean =>
  isRunningOrStarting(state) || state === 'frozen' || state === 'stopping';

export interface BrokerStatus {
  id: number;
  rack: string;
  state: NodeState;
  address: string;
  /** The controller does not count it as alive. A killed broker is unfenced until its session ends. */
  fenced: boolean;
  /** Record bytes that it served to other racks since it started. */
  crossRackBytes: { toConsumers: number; toFollowers: number };
}

/** One replica as its own broker sees it, or last saw it. That can differ from the controller's view. */
export interface ReplicaStatus {
  brokerId: number;
  role: 'leader' | 'follower' | 'offline';
  leaderEpoch: number;
  logStartOffset: number;
  logEndOffset: number;
  highWatermark: number;
  sizeBytes: number;
  /** Why the replica is offline on a running broker, naming the file. */
  damage?: string;
}

export interface PartitionStatus {
  partition: number;
  /** -1 where there is none. */
  leader: number;
  leaderEpoch: number;
  replicas: readonly number[];
  isr: readonly number[];
  /** Eligible leader replicas (KIP-966). */
  elr: readonly number[];
  addingReplicas: readonly number[];
  removingReplicas: readonly number[];
  /** The leader's or, without one, the highest that a replica knows. */
  highWatermark: number;
  /** None of a real cluster, which tells only where the leader's log starts. */
  logs: ReplicaStatus[];
  /** Of a real cluster, once its leader has answered. Until then the high watermark is not known either. */
  logStartOffset?: number;
}

export interface TopicStatus {
  name: string;
  id: string;
  internal: boolean;
  /** What the topic sets for itself. */
  overrides: Overrides;
  /** In effect, wherever it comes from. 0 where a real cluster has not told the topic's settings. */
  minInsyncReplicas: number;
  partitions: PartitionStatus[];
}

/** A deleted topic that is still on some disk. `marked`: a broker has yet to rename its folders. */
export interface DeletionStatus {
  topic: string;
  topicId: string;
  stage: 'marked' | 'renamed';
  brokerIds: number[];
}

export interface ClusterStatus {
  clusterId: string;
  combined: boolean;
  /** `id` is -1 where none is active. `state` is that of node 100, which a combined cluster has not. */
  controller: { id: number; epoch: number; state?: NodeState };
  bootstrapServers: string;
  /** The broker settings that differ from Kafka's defaults. */
  overrides: Overrides;
  brokers: BrokerStatus[];
  topics: TopicStatus[];
  deletions: DeletionStatus[];
  faults: (Fault & { id: number })[];
}
