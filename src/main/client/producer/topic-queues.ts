import { PartitionQueue } from './partition-queue.ts';

/** What a producer keeps for one topic. */
export class TopicQueues {
  readonly #topic: string;
  readonly #queues = new Map<number, PartitionQueue>();
  lastUsedMs = -Infinity;
  /** Where keyless records go for now, and how much has gone there. */
  sticky: { readonly queue: PartitionQueue; bytes: number } | undefined;
  roundRobinTurn = 0;

  constructor(topic: string) {
    this.#topic = topic;
  }

  get isEmpty(): boolean {
    return this.#queues.values().every((queue) => queue.isEmpty);
  }

  queue(partition: number): PartitionQueue {
    let queue = this.#queues.get(partition);
    if (!queue) this.#queues.set(partition, (queue = new PartitionQueue(this.#topic, partition)));
    return queue;
  }
}
