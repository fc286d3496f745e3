import type { SimCluster } from '../../support/sim-cluster.ts';

/** What a restart must leave as it is. Leaders and epochs may move. */
export function durableState(sim: SimCluster) {
  const { clusterId, brokers, topics } = sim.cluster.status();
  return {
    clusterId,
    brokers: brokers.map(({ id, rack, address }) => ({ id, rack, address })),
    topics: topics.map(({ name, id, overrides, internal, partitions }) => ({
      name,
      id,
      overrides,
      partitions: partitions.map(({ partition, replicas, highWatermark }) => ({
        replicas,
        // The coordinators go on writing and cleaning their own logs, so those are judged by what they hold.
        ...(!internal && {
          highWatermark,
          logs: replicas.map((brokerId) =>
            Buffer.concat(sim.batchesOnDisk(brokerId, name, partition)).toString('base64'),
          ),
        }),
      })),
    })),
    offsets: sim.cluster
      .groups()
      .flatMap(({ groupId, offsets }) =>
        offsets.map(({ topic, partition, offset }) => `${groupId} ${topic}-${partition} ${offset}`),
      )
      .sort(),
  };
}
