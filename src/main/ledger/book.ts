import type { PartitionRef } from '../../shared/events/cluster.ts';
import type { TopicPartition } from '../../shared/topic-partition.ts';
import type { TrailContext } from './journeys/trail.ts';
import type { Binder } from './page.ts';
import { PartitionLedger } from './partition.ts';

/** Clients may work on a deleted topic's records for a while yet, so the last few stay in any case. */
export const MAX_DELETED_TOPICS = 20;

/** Every partition that the ledger has heard of. A deleted topic stays for as long as it has findings. */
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

  onDeleted(topicId: string): void {
    const partitions = this.#partitionsOf(topicId);
    const [heir] = partitions;
    if (!heir) return;
    const deleted = [...this.#byTopicId.keys()]
      .map((id) => this.#partitionsOf(id))
      .filter(([first]) => first !== heir && first?.history.facts.isDeleted);
    for (const { history } of partitions) history.edit().isDeleted = true;
    for (const old of deleted.slice(0, 1 - MAX_DELETED_TOPICS))
      if (old.every(({ isSpent }) => isSpent)) this.#forget(old, heir);
  }

  all(): PartitionLedger[] {
    return [...this.#byTopicId.values()].flat();
  }

  /** With no holes. */
  #partitionsOf(topicId: string): PartitionLedger[] {
    return Object.values(this.#byTopicId.get(topicId) ?? []);
  }

  #forget(partitions: readonly PartitionLedger[], heir: PartitionLedger): void {
    for (const partition of partitions) {
      const { topic, topicId } = partition.ref;
      partition.handCountsTo(heir);
      partition.trail.discard();
      this.#binder.store.deletePartition(partition.ref);
      this.#byTopicId.delete(topicId);
      if (this.#topicIds.get(topic) === topicId) this.#topicIds.delete(topic);
    }
  }
}
