import type { PartitionRef } from '../../shared/events/cluster.ts';
import type { TopicPartition } from '../../shared/topic-partition.ts';
import type { TrailContext } from './journeys/trail.ts';
import type { Binder } from './page.ts';
import { PartitionLedger } from './partition.ts';

/** Every partition that the ledger has heard of. A deleted topic stays, for its findings. */
export class Book {
  readonly #binder: Binder;
  readonly #trails: TrailContext;
  readonly #byTopicId = new Map<string, PartitionLedger[]>();
  readonly #topicIds = new Map<string, string>();

  constructor(binder: Binder, trails: TrailContext) {
    this.#binder = binder;
    this.#trails = trails;
  }

  readonly open = (ref: PartitionRef): PartitionLedger => {
    let partitions = this.#byTopicId.get(ref.topicId);
    if (!partitions) {
      this.#byTopicId.set(ref.topicId, (partitions = []));
      this.#topicIds.set(ref.topic, ref.topicId);
    }
    return (partitions[ref.partition] ??= new PartitionLedger(this.#binder, this.#trails, ref));
  };

  /** Without an id, of the newest topic that had the name. */
  find({
    topic,
    partition,
    topicId,
  }: TopicPartition & { topicId?: string | undefined }): PartitionLedger | undefined {
    return this.#byTopicId.get(topicId ?? this.#topicIds.get(topic) ?? '')?.[partition];
  }

  all(): PartitionLedger[] {
    return [...this.#byTopicId.values()].flat();
  }
}
