import type {
  ClusterStatus,
  PartitionStatus,
  ReplicaStatus,
  TopicStatus,
} from '../../shared/cluster/status.ts';

export interface HeldReplica {
  partition: PartitionStatus;
  /** Missing until the broker has heard of the replica. */
  log: ReplicaStatus | undefined;
  inSync: boolean;
}

/** One topic's replicas on one broker. */
export interface Holding {
  topic: TopicStatus;
  replicas: HeldReplica[];
}

function replicaOn(partition: PartitionStatus, brokerId: number): HeldReplica {
  const log = partition.logs.find((replica) => replica.brokerId === brokerId);
  return { partition, log, inSync: partition.isr.includes(brokerId) };
}

/** Users' topics by name, and then Kafka's own. */
export function sortedTopics(topics: readonly TopicStatus[]): TopicStatus[] {
  return topics.toSorted((a, b) => Number(a.internal) - Number(b.internal) || a.name.localeCompare(b.name));
}

export function holdingsByBroker(cluster: ClusterStatus): Map<number, Holding[]> {
  const holdings = new Map<number, Holding[]>(cluster.brokers.map(({ id }) => [id, []]));
  for (const topic of sortedTopics(cluster.topics)) {
    for (const [brokerId, held] of holdings) {
      const replicas = topic.partitions
        .filter((partition) => partition.replicas.includes(brokerId))
        .map((partition) => replicaOn(partition, brokerId));
      if (replicas.length > 0) held.push({ topic, replicas });
    }
  }
  return holdings;
}
