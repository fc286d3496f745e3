export interface PartitionerTemplate {
  title: string;
  code: string;
  sampleKeys: (string | null)[];
}

/** What a partitioner may ask of its `cluster`, under the Java client's names. */
export const CLUSTER_METHODS = {
  partitionCountForTopic: 'The number of partitions.',
  partitionsForTopic: 'Every partition, as { topic, partition }.',
  availablePartitionsForTopic: 'The partitions that have a leader, as { topic, partition }.',
};

export const PARTITIONER_TEMPLATES = {
  'phone-prefix': {
    title: 'Phone prefix',
    code: `const PARTITION_BY_PREFIX: Record<string, number> = { '135': 0, '138': 1, '130': 2 };

function partition(topic: string, key: string | null, value: string | null, cluster: Cluster): number {
  if (key === null || cluster.partitionCountForTopic(topic) !== 3) return 0;
  return PARTITION_BY_PREFIX[key.slice(0, 3)] ?? 0;
}
`,
    sampleKeys: ['13512345678', '13812345678', '13012345678', '18612345678', null],
  },
  'round-robin': {
    title: 'Round robin',
    code: `let next = 0;

function partition(topic: string, key: string | null, value: string | null, cluster: Cluster): number {
  const available = cluster.availablePartitionsForTopic(topic);
  if (available.length === 0) return 0;
  return available[next++ % available.length].partition;
}
`,
    sampleKeys: ['a', 'a', 'a', 'b', null],
  },
} satisfies Record<string, PartitionerTemplate>;
