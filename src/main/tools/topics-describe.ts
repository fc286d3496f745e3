import type { Admin } from '../client/admin/admin.ts';
import type { ConfigEntry } from '../client/admin/configs.ts';
import type { Reassignment } from '../client/admin/partitions.ts';
import type { PartitionDescription, TopicDescription } from '../client/admin/topics.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { all, type Task } from '../runtime/task.ts';
import type { Terminal } from './support/tool.ts';

interface Row extends PartitionDescription {
  readonly topic: string;
  readonly move: Reassignment | undefined;
  /** Not counting the replicas that a move is adding. */
  readonly replicationFactor: number;
  readonly minIsr: number;
}

const FILTERS = {
  underReplicatedPartitions: (row: Row) => row.isr.length < row.replicationFactor,
  underMinIsrPartitions: (row: Row) => row.leader < 0 || row.isr.length < row.minIsr,
  atMinIsrPartitions: (row: Row) => row.isr.length === row.minIsr,
  unavailablePartitions: (row: Row) => row.leader < 0,
};

export type DescribeOptions = Partial<Record<keyof typeof FILTERS | 'topicsWithOverrides', true>>;

export function* describeTopics(
  admin: Admin,
  names: readonly string[],
  options: DescribeOptions,
  terminal: Terminal,
): Task {
  const topics = yield* admin.describeTopics(names);
  const configsOfTopics = yield* all(names.map((name) => admin.describeConfigs({ type: 'topic', name })));
  const moves = new Map((yield* admin.listReassignments()).map((move) => [partitionName(move), move]));
  const filters = (Object.keys(FILTERS) as (keyof typeof FILTERS)[])
    .filter((flag) => options[flag])
    .map((flag) => FILTERS[flag]);

  topics.forEach((topic, index) => {
    const configs = configsOfTopics[index] ?? [];
    const overrides = configs.filter(({ source }) => source !== 'DEFAULT_CONFIG');
    const minIsr = Number(configs.find(({ name }) => name === 'min.insync.replicas')?.value);
    const rows = topic.partitions.map((entry): Row => {
      const move = moves.get(partitionName({ topic: topic.name, partition: entry.partition }));
      const adding = move?.addingReplicas.filter((id) => entry.replicas.includes(id)) ?? [];
      return {
        ...entry,
        topic: topic.name,
        move,
        minIsr,
        replicationFactor: entry.replicas.length - adding.length,
      };
    });
    if (filters.length === 0 && (overrides.length > 0 || !options.topicsWithOverrides))
      terminal.print(topicLine(topic, rows, overrides));
    if (options.topicsWithOverrides) return;
    for (const row of rows)
      if (filters.length === 0 || filters.some((filter) => filter(row))) terminal.print(partitionLine(row));
  });
}

function topicLine(
  { name, topicId }: TopicDescription,
  rows: readonly Row[],
  overrides: readonly ConfigEntry[],
): string {
  return labelled({
    Topic: name,
    TopicId: topicId,
    PartitionCount: rows.length,
    ReplicationFactor: rows[0]?.replicationFactor,
    Configs: overrides.map(({ name, value }) => `${name}=${value}`),
  });
}

function partitionLine({ topic, partition, leader, replicas, isr, move, elr, lastKnownElr }: Row): string {
  return `\t${labelled({
    Topic: topic,
    Partition: partition,
    Leader: leader < 0 ? 'none' : leader,
    Replicas: replicas,
    Isr: isr,
    ...(move && { 'Adding Replicas': move.addingReplicas, 'Removing Replicas': move.removingReplicas }),
    Elr: elr ?? 'N/A',
    LastKnownElr: lastKnownElr ?? 'N/A',
  })}`;
}

function labelled(fields: Record<string, unknown>): string {
  return Object.entries(fields)
    .map(([label, value]) => `${label}: ${value}`)
    .join('\t');
}
