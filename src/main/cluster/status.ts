import type {
  BrokerStatus,
  DeletionStatus,
  PartitionStatus,
  ReplicaStatus,
  TopicStatus,
} from '../../shared/cluster/status.ts';
import { compareText, partitionKey } from '../../shared/topic-partition.ts';
import { addressOf } from '../protocol/transport.ts';
import type { PartitionState } from '../storage/metadata-records.ts';
import type { MetadataImage } from './metadata/image.ts';
import { isInternalTopic } from './metadata/internal-topics.ts';
import type { SettingsView } from './metadata/settings-view.ts';
import type { BrokerNode } from './nodes/broker-node.ts';

export function brokerStatus(
  { id, rack, state, gateway, broker }: BrokerNode,
  image: MetadataImage,
): BrokerStatus {
  return {
    id,
    rack,
    state,
    address: addressOf(gateway),
    fenced: image.brokers.get(id)?.fenced ?? true,
    crossRackBytes: { toConsumers: 0, toFollowers: 0, ...broker?.crossRackBytes },
  };
}

/** The controller's word on each partition, beside what each of its replicas believes. */
export function topicStatuses(
  nodes: readonly BrokerNode[],
  image: MetadataImage,
  settings: SettingsView,
): TopicStatus[] {
  const seen = Map.groupBy(
    nodes.flatMap((node) => node.replicas),
    ({ ref }) => partitionKey(ref.topicId, ref.partition),
  );
  const logsOf = (topicId: string, partition: number): ReplicaStatus[] =>
    seen.get(partitionKey(topicId, partition))?.map(({ status }) => status) ?? [];
  return [...image.topics.values()]
    .sort((a, b) => compareText(a.name, b.name))
    .map(({ id, name, partitions }) => ({
      name,
      id,
      internal: isInternalTopic(name),
      overrides: image.overrides({ kind: 'topic', name }),
      minInsyncReplicas: settings.topic(name)['min.insync.replicas'],
      partitions: partitions.map((state, index) => partitionStatus(index, state, logsOf(id, index))),
    }));
}

function partitionStatus(partition: number, state: PartitionState, logs: ReplicaStatus[]): PartitionStatus {
  const { leader, leaderEpoch, replicas, isr, elr, addingReplicas, removingReplicas } = state;
  const roles = { leader, leaderEpoch, replicas, isr, elr, addingReplicas, removingReplicas };
  return { partition, ...roles, highWatermark: highWatermarkOf(logs, leader), logs };
}

function highWatermarkOf(logs: readonly ReplicaStatus[], leader: number): number {
  return (
    logs.find(({ brokerId }) => brokerId === leader)?.highWatermark ??
    Math.max(0, ...logs.map((log) => log.highWatermark))
  );
}

export function deletionStatuses(nodes: readonly BrokerNode[], image: MetadataImage): DeletionStatus[] {
  const remains = nodes.flatMap(({ id: brokerId, replicas, broker }) => [
    ...replicas.map(({ ref }) => ({ ...ref, renamed: false })),
    ...(broker?.logs.pendingDeletions ?? []).map((pending) => ({ ...pending, brokerId, renamed: true })),
  ]);
  const byTopicId = Map.groupBy(
    remains.filter(({ topicId }) => !image.topicsById.has(topicId)),
    ({ topicId }) => topicId,
  );
  return [...byTopicId].map(([topicId, folders]) => ({
    topic: folders[0]?.topic ?? '',
    topicId,
    stage: folders.every(({ renamed }) => renamed) ? 'renamed' : 'marked',
    brokerIds: [...new Set(folders.map(({ brokerId }) => brokerId))],
  }));
}
