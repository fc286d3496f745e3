import type { Command } from 'commander';
import type { ClusterStatus } from '../../../shared/cluster/status.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { onCluster } from '../support/data-option.ts';
import { worldState } from '../support/running-cluster.ts';
import { table } from '../support/table.ts';
import { faultTable } from './faults.ts';

export function define(command: Command): void {
  onCluster(command)
    .option('--json', 'print it all as JSON')
    .action(async ({ json }: { json?: true }) => {
      const { cluster, groups } = await worldState(command);
      console.log(json ? JSON.stringify({ ...cluster, groups }, null, 2) : describe(cluster));
    });
}

const idOrNone = (id: number): number | string => (id < 0 ? 'none' : id);

function describe({ bootstrapServers, controller, brokers, topics, faults }: ClusterStatus): string {
  return [
    `Bootstrap   ${bootstrapServers}\nController  ${idOrNone(controller.id)}, epoch ${controller.epoch}`,
    brokerTable(brokers),
    partitionTable(topics.filter(({ internal }) => !internal)),
    damageTable(topics),
    faults.length > 0 && faultTable(faults),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function brokerTable(brokers: ClusterStatus['brokers']): string {
  const rows = brokers.map(({ id, rack, address, state, fenced }) => {
    return [id, rack, address, fenced ? `${state}, fenced` : state];
  });
  return table(['BROKER', 'RACK', 'ADDRESS', 'STATE'], rows);
}

function partitionTable(topics: ClusterStatus['topics']): string {
  const rows = topics.flatMap(({ name, partitions }) =>
    partitions.map(({ partition, leader, leaderEpoch, replicas, isr, highWatermark }) => {
      const inSync = isr.join() || 'none';
      return [name, partition, idOrNone(leader), leaderEpoch, replicas.join(), inSync, highWatermark];
    }),
  );
  if (rows.length === 0) return 'No topics.';
  return table(['TOPIC', 'PARTITION', 'LEADER', 'EPOCH', 'REPLICAS', 'ISR', 'HIGH-WATERMARK'], rows);
}

function damageTable(topics: ClusterStatus['topics']): string | undefined {
  const rows = topics.flatMap(({ name: topic, partitions }) =>
    partitions.flatMap(({ partition, logs }) =>
      logs.flatMap(({ brokerId, damage }) =>
        damage ? [[partitionName({ topic, partition }), brokerId, damage]] : [],
      ),
    ),
  );
  return rows.length > 0 ? table(['DAMAGED', 'BROKER', 'CAUSE'], rows) : undefined;
}
