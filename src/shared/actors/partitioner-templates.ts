export interface PartitionerTemplate {
  title: string;
  code: string;
  sampleKeys: (string | null)[];
}

/** What a partitioner is told about the cluster. */
export interface PartitionerCluster {
  partitionCount(topic: string): number;
  /** `leader` is -1 where there is none. */
  partitions(topic: string): { partition: number; leader: number }[];
}

export const PARTITIONER_TEMPLATES = {
  'phone-prefix': {
    title: 'Phone prefix',
    code: `const PARTITION_BY_PREFIX: Record<string, number> = { '135': 0, '138': 1, '130': 2 };

function partition(topic: string, key: string | null, value: string | null, cluster: Cluster): number {
  if (key === null || cluster.partitionCount(topic) !== 3) return 0;
  return PARTITION_BY_PREFIX[key.slice(0, 3)] ?? 0;
}
`,
    sampleKeys: ['13512345678', '13812345678', '13012345678', '18612345678', null],
  },
  'round-robin': {
    title: 'Round robin',
    code: `let next = 0;

function partition(topic: string, key: string | null, value: string | null, cluster: Cluster): number {
  const available = cluster.partitions(topic).filter(({ leader }) => leader !== -1);
  if (available.length === 0) return 0;
  return available[next++ % available.length].partition;
}
`,
    sampleKeys: ['a', 'a', 'a', 'b', null],
  },
} satisfies Record<string, PartitionerTemplate>;
