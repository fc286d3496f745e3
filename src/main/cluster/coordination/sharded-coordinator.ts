import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { start } from '../../runtime/task.ts';
import type { InternalTopic } from '../metadata/internal-topics.ts';
import type { Announcer } from './announcements.ts';
import type { Coordinator, CoordinatorHost, LedPartition } from './host.ts';
import { partitionFor } from './placement.ts';
import type { Shard } from './shard.ts';

/** Keeps a shard for each partition of an internal topic that this broker leads. */
export abstract class ShardedCoordinator<S extends Shard<unknown>> implements Coordinator {
  protected readonly host: CoordinatorHost;
  readonly #topic: InternalTopic;
  readonly #shards = new Map<number, S>();
  #choresStarted = false;

  constructor(host: CoordinatorHost, topic: InternalTopic) {
    this.host = host;
    this.#topic = topic;
  }

  protected abstract createShard(log: LedPartition, announcer: Announcer): S;
  /** Periodic work, for all shards together. It starts at the first election. */
  protected abstract startChores(): void;

  onElected(log: LedPartition): void {
    const { environment, metadata } = this.host;
    const announcer = environment.announcements.of(metadata.topics.get(this.#topic)?.id ?? '', log.partition);
    announcer.onElected(log.leaderEpoch);
    const previous = this.#shards.get(log.partition);
    if (previous?.phase === 'active') return previous.continueWith(log);
    previous?.close();
    const shard = this.createShard(log, announcer);
    this.#shards.set(log.partition, shard);
    // The broker is still in the middle of applying the metadata that elected it.
    this.host.process.soon(() => start(shard.load()));
    if (!this.#choresStarted) this.startChores();
    this.#choresStarted = true;
  }

  onResigned(partition: number): void {
    const shard = this.#shards.get(partition);
    this.#shards.delete(partition);
    shard?.close();
  }

  /** The shard of a group or transactional id. Throws KafkaError unless it is here and loaded. */
  shardFor(key: string): S {
    const shard = this.#shards.get(partitionFor(this.host.metadata, this.#topic, key));
    if (shard?.phase === 'active') return shard;
    const loading = shard?.phase === 'loading';
    throw new KafkaError(loading ? ErrorCode.COORDINATOR_LOAD_IN_PROGRESS : ErrorCode.NOT_COORDINATOR);
  }

  activeShard(partition: number): S | undefined {
    const shard = this.#shards.get(partition);
    return shard?.phase === 'active' ? shard : undefined;
  }

  /** For a listing, which must not pass for complete while a shard is loading. Throws KafkaError. */
  allShards(): S[] {
    if (this.#shards.values().some(({ phase }) => phase === 'loading'))
      throw new KafkaError(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS);
    return this.activeShards();
  }

  protected activeShards(): S[] {
    return [...this.#shards.values()].filter(({ phase }) => phase === 'active');
  }
}
