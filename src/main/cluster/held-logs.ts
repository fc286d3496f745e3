import type { Log } from '../storage/log/log.ts';
import type { Fleet } from './nodes/fleet.ts';

export interface HeldLog {
  readonly brokerId: number;
  /** Of a broker that is down: the log of its last life. */
  readonly log: Log;
}

export interface HeldPartition {
  /** The controller's word. -1 where there is none. */
  readonly leader: number;
  logs(): HeldLog[];
}

export interface HeldTopic {
  readonly partitionCount: number;
  partition(index: number): HeldPartition | undefined;
}

export function heldTopic({ image, brokers }: Fleet, name: string): HeldTopic | undefined {
  const topic = image.topics.get(name);
  if (!topic) return undefined;
  const logsOf = (partition: number, replicas: readonly number[]): HeldLog[] =>
    replicas.flatMap((brokerId) => {
      const log = brokers.find(({ id }) => id === brokerId)?.logOf(topic.id, partition);
      return log ? [{ brokerId, log }] : [];
    });
  return {
    partitionCount: topic.partitions.length,
    partition(index) {
      const state = topic.partitions[index];
      return state && { leader: state.leader, logs: () => logsOf(index, state.replicas) };
    },
  };
}
