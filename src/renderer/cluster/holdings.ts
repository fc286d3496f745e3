import type {
  BrokerStatus,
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

export function holdingsOf(topics: readonly TopicStatus[], brokerId: number): Holding[] {
  return topics.flatMap((topic) => {
    const held = topic.partitions.filter(({ replicas }) => replicas.includes(brokerId));
    return held.length > 0
      ? { topic, replicas: held.map((partition) => replicaOn(partition, brokerId)) }
      : [];
  });
}

export interface Rack {
  name: string;
  brokers: BrokerStatus[];
}

export function racksOf(brokers: readonly BrokerStatus[]): Rack[] {
  return Array.from(
    Map.groupBy(brokers, ({ rack }) => rack),
    ([name, members]) => ({ name, brokers: members }),
  );
}
