import type { AdminCommand } from '../../../shared/cluster/admin-commands.ts';
import type { BrokerStatus } from '../../../shared/cluster/status.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Admin } from '../../client/admin/admin.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { HIGH_WATERMARK } from '../../protocol/messages/delete-records.ts';
import type { Task } from '../../runtime/task.ts';
import { sendAgain } from '../records/send-again.ts';
import type { ClientContext, KafkaCluster } from '../context.ts';
import { asOperator, describePartition, describeTopic } from './operator.ts';

export function runAdminCommand(context: ClientContext, command: AdminCommand): Task<unknown> {
  if (command.type === 'topic.send-again') return sendAgain(context, command);
  if (command.type !== 'topic.delete-records' && context.cluster.status().controller.id === -1)
    throw new UserError('The cluster has no active controller, so nothing about it can be changed.');
  return asOperator(context, (environment, settings) =>
    dispatch(new Admin(environment, settings), context.cluster, command),
  );
}

function dispatch(
  admin: Admin,
  cluster: KafkaCluster,
  command: Exclude<AdminCommand, { type: 'topic.send-again' }>,
): Task<unknown> {
  if (command.type === 'broker.configure')
    return admin.alterConfigs({ type: 'broker', name: '' }, command.settings);
  if (command.type === 'topic.create') {
    const { topic: name, partitions: partitionCount, replicationFactor, settings: configs } = command;
    return admin.createTopics([
      { name, partitionCount, replicationFactor, assignment: command.replicas, configs },
    ]);
  }
  const status = describeTopic(cluster, command.topic);
  const { topic } = command;
  const oneOrAll = (index: number | undefined) =>
    (index === undefined ? status.partitions : [describePartition(status, index)]).map(({ partition }) => ({
      topic,
      partition,
    }));
  switch (command.type) {
    case 'topic.configure':
      return admin.alterConfigs({ type: 'topic', name: topic }, command.settings);
    case 'topic.add-partitions':
      return admin.createPartitions(topic, command.partitions);
    case 'topic.delete':
      return admin.deleteTopics([topic]);
    case 'topic.delete-records':
      return admin.deleteRecords(
        oneOrAll(command.partition).map((each) => ({ ...each, offset: command.before ?? HIGH_WATERMARK })),
      );
    case 'topic.reassign': {
      const { partition } = describePartition(status, command.partition);
      return admin.alterReassignments([{ topic, partition, replicas: command.replicas }]);
    }
    case 'topic.set-replication-factor': {
      const current = status.partitions.map(({ replicas, removingReplicas }) =>
        replicas.filter((id) => !removingReplicas.includes(id)),
      );
      const goals = resize(current, command.replicationFactor, cluster.status().brokers);
      return admin.alterReassignments(goals.map((replicas, partition) => ({ topic, partition, replicas })));
    }
    case 'topic.elect':
      return elect(admin, command.election, oneOrAll(command.partition));
  }
}

function* elect(admin: Admin, ...request: Parameters<Admin['electLeaders']>): Task {
  const results = yield* admin.electLeaders(...request);
  const refusals = results.flatMap(({ error, ...partition }) =>
    error && error.code !== 'ELECTION_NOT_NEEDED' ? [`${partitionName(partition)}: ${error.message}`] : [],
  );
  if (refusals.length > 0) throw new UserError(refusals.slice(0, 3).join(' '));
}

/** Picks replicas one at a time. A shrinking partition picks among its own, and a growing one keeps them all. */
function resize(assignment: readonly number[][], size: number, brokers: readonly BrokerStatus[]): number[][] {
  if (size > brokers.length)
    throw new UserError(
      `A replication factor of ${size} needs as many brokers, and there are ${brokers.length}.`,
    );
  const load = new Map<number, number>();
  const count = (id: number): unknown => load.set(id, (load.get(id) ?? 0) + 1);
  const starts = assignment.map((replicas) =>
    replicas.length <= size ? [...replicas] : replicas.slice(0, 1),
  );
  starts.flat().forEach(count);

  return starts.map((chosen, partition) => {
    const replicas = assignment[partition] ?? [];
    const pool = brokers.filter(({ id }) => replicas.length <= size || replicas.includes(id));
    const inRack = (rack: string): number =>
      brokers.filter((other) => other.rack === rack && chosen.includes(other.id)).length;
    while (chosen.length < size) {
      const [best] = pool
        .filter(({ id }) => !chosen.includes(id))
        .sort(
          (a, b) =>
            Number(a.fenced) - Number(b.fenced) ||
            inRack(a.rack) - inRack(b.rack) ||
            (load.get(a.id) ?? 0) - (load.get(b.id) ?? 0),
        );
      if (!best) break;
      chosen.push(best.id);
      count(best.id);
    }
    return chosen;
  });
}
