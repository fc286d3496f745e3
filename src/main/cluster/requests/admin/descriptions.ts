import { NO_LEADER, type PartitionState } from '../../../storage/metadata-records.ts';
import type { Broker } from '../../broker/broker.ts';
import type { MetadataImage } from '../../metadata/image.ts';

/** With no authorizer everything is allowed: each bit is an operation that applies to the resource (KIP-430). */
export const TOPIC_OPERATIONS = 0b1101_1111_1000;
export const CLUSTER_OPERATIONS = 0b1_1111_1010_0000;

const isLive = (image: MetadataImage, id: number): boolean => image.brokers.get(id)?.fenced === false;

/** Clients cannot reach the controller, so Kafka names any live broker, which forwards. */
export function controllerForClients({ metadata, random }: Broker): number {
  return random.pick(metadata.liveBrokers())?.id ?? -1;
}

/** A partition as Metadata and DescribeTopicPartitions both give it. */
export function describePartition(image: MetadataImage, state: PartitionState, partitionIndex: number) {
  return {
    partitionIndex,
    leaderId: isLive(image, state.leader) ? state.leader : NO_LEADER,
    leaderEpoch: state.leaderEpoch,
    replicaNodes: state.replicas,
    isrNodes: state.isr,
    offlineReplicas: state.replicas.filter((id) => !isLive(image, id) || state.damagedReplicas.includes(id)),
  };
}
