import type { PartitionChoice } from '../../../shared/events/client.ts';
import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import type { Random } from '../../runtime/random.ts';
import { ClientError } from '../errors.ts';
import { crc32Partition, murmur2Partition } from './key-hash.ts';
import type { PartitionQueue } from './partition-queue.ts';
import type { Partitioner, ProducerRecord, TopicLayout } from './record.ts';
import type { TopicQueues } from './topic-queues.ts';

type KeySettings = Pick<ProducerSettings, 'lab.partitioner' | 'partitioner.ignore.keys'>;

function builtInChoice(settings: KeySettings, key: Buffer | null): PartitionChoice {
  const builtIn = settings['lab.partitioner'];
  if (builtIn === 'round-robin') return builtIn;
  // An empty key is a key to Java, but not to librdkafka.
  const isKeyed = key !== null && (key.length > 0 || builtIn === 'murmur2');
  return isKeyed && !settings['partitioner.ignore.keys'] ? builtIn : 'sticky';
}

/** Where the built-in partitioner sends a key. Null if the key does not decide that. */
export function hashedPartition(
  settings: KeySettings,
  key: Buffer | null,
  partitionCount: number,
): number | null {
  const choice = builtInChoice(settings, key);
  if (key && choice === 'murmur2') return murmur2Partition(key, partitionCount);
  return key && choice === 'crc32' ? crc32Partition(key, partitionCount) : null;
}

/** Decides which partition a record goes to. */
export class Placement {
  readonly #settings: ProducerSettings;
  readonly #random: Random;
  readonly #custom: Partitioner | undefined;

  constructor(settings: ProducerSettings, random: Random, custom: Partitioner | undefined) {
    this.#settings = settings;
    this.#random = random;
    this.#custom = custom;
  }

  choiceFor(record: ProducerRecord, key: Buffer | null): PartitionChoice {
    if (record.partition !== undefined) return 'explicit';
    return this.#custom ? 'custom' : builtInChoice(this.#settings, key);
  }

  place(record: ProducerRecord, key: Buffer | null, topic: TopicQueues, layout: TopicLayout): PartitionQueue {
    const { partitionCount } = layout;
    const choice = this.choiceFor(record, key);
    if (choice === 'sticky') return this.#stick(topic, layout);
    if (choice === 'round-robin') {
      const candidates = candidatesOf(layout);
      return topic.queue(candidates[topic.roundRobinTurn++ % candidates.length] ?? 0);
    }
    const partition =
      record.partition ??
      (this.#custom ? this.#custom(record, layout) : hashedPartition(this.#settings, key, partitionCount));
    if (partition !== null && Number.isInteger(partition) && partition >= 0 && partition < partitionCount)
      return topic.queue(partition);
    throw new ClientError(
      'ILLEGAL_ARGUMENT',
      `There is no partition ${partition}: ${record.topic} has 0 to ${partitionCount - 1}.`,
    );
  }

  /** Moves on after batch.size bytes, at the end of a batch if that comes within as much again (KIP-794). */
  #stick(topic: TopicQueues, layout: TopicLayout): PartitionQueue {
    const { sticky } = topic;
    if (sticky && sticky.queue.partition < layout.partitionCount) {
      const isMidBatch = sticky.queue.waiting.at(-1)?.isFull === false;
      if (sticky.bytes < this.#settings['batch.size'] * (isMidBatch ? 2 : 1)) return sticky.queue;
    }
    topic.sticky = {
      queue: this.#draw(candidatesOf(layout).map((partition) => topic.queue(partition))) ?? topic.queue(0),
      bytes: 0,
    };
    return topic.sticky.queue;
  }

  /** At random, so it may be the same one again. A long queue means a slow broker, and lowers the odds. */
  #draw(queues: readonly PartitionQueue[]): PartitionQueue | undefined {
    if (!this.#settings['partitioner.adaptive.partitioning.enable']) return this.#random.pick(queues);
    const longest = queues.reduce((most, { waiting }) => Math.max(most, waiting.length), 0);
    const weightOf = ({ waiting }: PartitionQueue): number => longest + 1 - waiting.length;
    let ticket = this.#random.below(queues.reduce((total, queue) => total + weightOf(queue), 0));
    return queues.find((queue) => (ticket -= weightOf(queue)) < 0);
  }
}

/** The partitions that have a leader or, failing that, all. */
function candidatesOf({ availablePartitions, partitionCount }: TopicLayout): readonly number[] {
  return availablePartitions.length > 0 ? availablePartitions : [...Array(partitionCount).keys()];
}
