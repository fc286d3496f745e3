import type { PartitionRef } from '../../shared/events/cluster.ts';
import type { TopicPartition } from '../../shared/topic-partition.ts';
import type { TrailContext } from './journeys/trail.ts';
import type { Binder } from './page.ts';
import { PartitionLedger } from './partition.ts';

/** Clients may work on a deleted topic's records for a while yet, so the last few stay in any case. */
export const MAX_DELETED_TOPICS = 20;
const MAX_FORGOTTEN_TOPICS = 10_000;

/** Every partition that the ledger has heard of. A deleted topic stays for as long as it has findings. */
export class Book {
  readonly #binder: Binder;
  readonly #trails: TrailContext;
  readonly #byTopicId = new Map<string, PartitionLedger[]>();
  readonly #topicIds = new Map<string, string>();
  /** By topic id. A broker can be slow to hear of a deletion, and what it reports meanwhile goes to a stand-in. */
  readonly #forgotten = new Map<string, PartitionLedger[]>();

  constructor(binder: Binder, trails: TrailContext) {
    this.#binder = binder;
    this.#trails = trails;
  }

  readonly open = (ref: PartitionRef): PartitionLedger => {
    let partitions = this.#byTopicId.get(ref.topicId);
    if (!partitions) {
      const standIns = this.#forgotten.get(ref.topicId);
      if (standIns) return (standIns[ref.partition] ??= this.#standInFor(ref));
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
      .map((id) => ({ id, number: deletionNumberOf(this.#partitionsOf(id)) }))
      .filter(({ number }) => number > 0);
    const newest = 1 + deleted.reduce((highest, { number }) => Math.max(highest, number), 0);
    for (const { history } of partitions) history.edit().deletionNumber = newest;
    for (const { id, number } of deleted)
      if (number <= newest - MAX_DELETED_TOPICS) this.#maybeForget(id, heir);
  }

  all(): PartitionLedger[] {
    return [...this.#byTopicId.values()].flat();
  }

  /** With no holes. */
  #partitionsOf(topicId: string): PartitionLedger[] {
    return Object.values(this.#byTopicId.get(topicId) ?? []);
  }

  #maybeForget(topicId: string, heir: PartitionLedger): void {
    const partitions = this.#partitionsOf(topicId);
    if (!partitions.every(({ isSpent }) => isSpent)) return;
    for (const partition of partitions) {
      const { ref } = partition;
      partition.handCountsTo(heir);
      partition.close();
      this.#binder.store.deletePartition(ref);
      if (this.#topicIds.get(ref.topic) === topicId) this.#topicIds.delete(ref.topic);
    }
    this.#byTopicId.delete(topicId);
    const [oldestId = ''] = this.#forgotten.set(topicId, []).keys();
    if (this.#forgotten.size > MAX_FORGOTTEN_TOPICS) this.#forgotten.delete(oldestId);
  }

  #standInFor(ref: PartitionRef): PartitionLedger {
    const partition = new PartitionLedger(this.#binder, this.#trails, ref);
    partition.close();
    return partition;
  }
}

/** 0 if the topic has not been deleted. */
function deletionNumberOf(partitions: readonly PartitionLedger[]): number {
  return partitions.reduce((highest, { history }) => Math.max(highest, history.facts.deletionNumber ?? 0), 0);
}
