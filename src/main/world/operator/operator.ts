import type { PartitionStatus, TopicStatus } from '../../../shared/cluster/status.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { ClientEnvironment } from '../../client/environment.ts';
import { OPERATOR_HOST } from '../../cluster/cluster.ts';
import type { Task } from '../../runtime/task.ts';
import { launch, type ClientContext, type KafkaCluster } from '../context.ts';

/** A person is waiting, so a call gives up long before a client's default would. */
export const CALL_TIMEOUT_MS = 5000;

/** Runs a client of the workbench's own, which the ledger does not watch and no network fault touches. */
export function* asOperator<T>(
  context: ClientContext,
  use: (environment: ClientEnvironment, settings: Overrides) => Task<T>,
): Task<T> {
  const running = context.cluster.status().brokers.filter(({ state }) => state === 'running');
  if (running.length === 0) throw new UserError('No broker is running. Start one first.');
  // A fenced broker may be cut off, and know nothing of what has changed since.
  const unfenced = running.filter(({ fenced }) => !fenced);
  const environment = launch({ ...context, random: context.operatorRandom }, OPERATOR_HOST);
  try {
    return yield* use(environment, {
      'bootstrap.servers': (unfenced.length > 0 ? unfenced : running).map(({ address }) => address).join(','),
      'client.id': OPERATOR_HOST,
      'default.api.timeout.ms': String(CALL_TIMEOUT_MS),
      'socket.connection.setup.timeout.ms': '1000',
      'retry.backoff.ms': '20',
      ...context.operatorSettings,
    });
  } finally {
    environment.process.kill();
  }
}

export function describeTopic(cluster: Pick<KafkaCluster, 'status'>, name: string): TopicStatus {
  const topic = cluster.status().topics.find((candidate) => candidate.name === name);
  if (!topic) throw new UserError(`There is no topic named ${name}.`);
  return topic;
}

export function describePartition({ name, partitions }: TopicStatus, index: number): PartitionStatus {
  const partition = partitions[index];
  if (!partition)
    throw new UserError(`Topic ${name} has no partition ${index}: its last is ${partitions.length - 1}.`);
  return partition;
}
