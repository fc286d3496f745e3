import type { Log } from '../storage/log/log.ts';
import type { BrokerNode } from './nodes/broker-node.ts';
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

export function heldPartitions({ image, brokers }: Fleet, topic: string): HeldPartition[] | undefined {
  const known = image.topics.get(topic);
  return known?.partitions.map(({ leader, replicas }, partition) => ({
    leader,
    logs: () =>
      replicas.flatMap((brokerId) => {
        const node = brokers.find(({ id }) => id === brokerId);
        const log = node && logOn(node, known.id, partition);
        return log ? [{ brokerId, log }] : [];
      }),
  }));
}

function logOn(node: BrokerNode, topicId: string, partition: number): Log | undefined {
  const seen =
    node.broker?.replicas.get(topicId, partition) ??
    node.replicas.find(({ ref }) => ref.topicId === topicId && ref.partition === partition);
  return seen?.log;
}
