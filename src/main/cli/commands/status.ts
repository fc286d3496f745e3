import type { Command } from 'commander';
import type { ClusterStatus } from '../../../shared/cluster/status.ts';
import { dataOption } from '../data-option.ts';
import { worldState } from '../running-cluster.ts';
import { table } from '../table.ts';
import { faultTable } from './faults.ts';

export function define(command: Command): void {
  command
    .addOption(dataOption())
    .option('--json', 'print it all as JSON')
    .action(async ({ json }: { json?: true }) => {
      const { cluster, groups } = await worldState(command);
      console.log(json ? JSON.stringify({ ...cluster, groups }, null, 2) : describe(cluster));
    });
}

function describe({ bootstrapServers, controller, brokers, topics, faults }: ClusterStatus): string {
  const idOrNone = (id: number): number | string => (id < 0 ? 'none' : id);
  const partitions = topics
    .filter(({ internal }) => !internal)
    .flatMap(({ name, partitions }) =>
      partitions.map(({ partition, leader, leaderEpoch, replicas, isr, highWatermark }) => [
        ...[name, partition, idOrNone(leader), leaderEpoch],
        ...[replicas.join(), isr.join() || 'none', highWatermark],
      ]),
    );
  const damaged = topics.flatMap(({ name, partitions }) =>
    partitions.flatMap(({ partition, logs }) =>
      logs.flatMap(({ brokerId, damage }) => (damage ? [[`${name}-${partition}`, brokerId, damage]] : [])),
    ),
  );
  return [
    `Bootstrap   ${bootstrapServers}\nController  ${idOrNone(controller.id)}, epoch ${controller.epoch}`,
    table(
      ['BROKER', 'RACK', 'ADDRESS', 'STATE'],
      brokers.map(({ id, rack, address, state, fenced }) => [
        id,
        rack,
        address,
        fenced ? `${state}, fenced` : state,
      ]),
    ),
    partitions.length === 0
      ? 'No topics.'
      : table(['TOPIC', 'PARTITION', 'LEADER', 'EPOCH', 'REPLICAS', 'ISR', 'HIGH-WATERMARK'], partitions),
    ...(damaged.length === 0 ? [] : [table(['DAMAGED', 'BROKER', 'CAUSE'], damaged)]),
    ...(faults.length === 0 ? [] : [faultTable(faults)]),
  ].join('\n\n');
}
