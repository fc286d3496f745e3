import assert from 'node:assert/strict';
import type { ClusterStatus } from '../../../src/shared/cluster/status.ts';
import type { ClusterEvent } from '../../../src/shared/events/cluster.ts';
import type { SimCluster } from '../../support/sim-cluster.ts';
import { storedBatches } from './logs.ts';

/** Returns a watcher of events that holds each epoch to one leader, whose high watermark never falls. */
export function watchLeadership() {
  const epochs = new Map<string, { brokerId: number; highWatermark: number }>();
  return (event: ClusterEvent) => {
    // These two name the epoch of the records, and not that of the broker.
    if (event.type === 'records-replicated' || event.type === 'records-fetched') return;
    const act = event.type === 'batch-appended' ? event.batch : event;
    if (!('replica' in act && 'leaderEpoch' in act)) return;
    const { topic, partition, brokerId } = act.replica;
    const name = `${topic}-${partition} epoch ${act.leaderEpoch}`;
    const epoch = epochs.get(name) ?? { brokerId, highWatermark: 0 };
    epochs.set(name, epoch);
    assert.equal(brokerId, epoch.brokerId, `${name} has two leaders`);
    if (!('highWatermark' in act)) return;
    assert.ok(act.highWatermark >= epoch.highWatermark, `The high watermark of ${name} fell`);
    epoch.highWatermark = act.highWatermark;
  };
}

const partitionsOf = (status: ClusterStatus) =>
  status.topics
    .filter(({ internal }) => !internal)
    .flatMap(({ name, partitions }) => partitions.map((state) => ({ topic: name, ...state })));

/** In a safe run, at any moment: replicas agree below their high watermarks, and whoever may lead has it all. */
export function checkCommittedPrefix(sim: SimCluster, status: ClusterStatus, amnesiac: number | undefined) {
  for (const { topic, partition, logs, isr, elr } of partitionsOf(status)) {
    const replicas = logs
      .filter(({ brokerId }) => brokerId !== amnesiac)
      .map((log) => ({ ...log, batches: storedBatches(sim, log.brokerId, topic, partition) }))
      .filter(({ role }) => role !== 'offline')
      .sort((a, b) => b.highWatermark - a.highWatermark);
    const [furthest] = replicas;
    for (const { brokerId, highWatermark, batches } of replicas.slice(1)) {
      const mayLead = isr.includes(brokerId) || elr.includes(brokerId);
      const limit = mayLead ? furthest.highWatermark : highWatermark;
      furthest.batches.forEach(({ bytes, offset, endOffset }, index) => {
        const agrees = endOffset > limit || batches[index]?.bytes.equals(bytes);
        assert.ok(
          agrees,
          `Brokers ${furthest.brokerId} and ${brokerId} differ at ${topic}-${partition} offset ${offset}, below the high watermark`,
        );
      });
    }
  }
}

/** After healing, in any run: every replica is the leader's log, byte for byte. */
export function checkReplicasEqual(sim: SimCluster) {
  for (const { topic, partition, leader, replicas } of partitionsOf(sim.cluster.status())) {
    const bytesOn = (brokerId: number) => Buffer.concat(sim.batchesOnDisk(brokerId, topic, partition));
    const leaders = bytesOn(leader);
    for (const id of replicas)
      assert.ok(bytesOn(id).equals(leaders), `Broker ${id} differs from the leader of ${topic}-${partition}`);
  }
}
