import type { PartitionProgress } from '../../../shared/actors/consumer.ts';
import type { ClientEvent } from '../../../shared/events/client.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { comparePartitions, partitionName, type TopicPartition } from '../../client/topic-partition.ts';

/** A consumer's place in its group and in its partitions, as its client's events tell it. */
export class MembershipView {
  memberId: string | null = null;
  isJoined = false;
  readonly #progress = new Map<string, PartitionProgress>();
  #owned = new Set<string>();

  get progress(): PartitionProgress[] {
    return Array.from(this.#progress.values(), (progress) => ({ ...progress })).sort(comparePartitions);
  }

  get assignment(): TopicPartition[] {
    const owned = this.progress.filter((progress) => this.#owned.has(partitionName(progress)));
    return owned.map(({ topic, partition }) => ({ topic, partition }));
  }

  observe(event: ClientEvent): void {
    switch (event.type) {
      case 'rebalance-started':
      case 'group-left':
        this.isJoined = false;
        return;
      case 'group-joined':
        this.memberId = event.memberId;
        this.isJoined = true;
        return;
      case 'partitions-assigned':
        for (const name of this.#progress.keys()) if (!this.#owned.has(name)) this.#progress.delete(name);
        for (const { topic, partition } of event.partitions) {
          const name = partitionName({ topic, partition });
          this.#owned.add(name);
          this.#progress.set(name, { topic, partition, fetched: null, processed: null });
        }
        return;
      case 'partitions-revoked':
      case 'partitions-lost':
        this.#owned = this.#owned.difference(new Set(event.partitions.map(partitionName)));
        return;
      case 'position-set':
        return this.#update(event.partition, { fetched: event.to, processed: event.to });
      case 'records-polled':
        return this.#update(event.partition, { fetched: event.endOffset });
      default:
    }
  }

  onProcessed(record: ConsumerRecord): void {
    this.#update(record, { processed: record.offset + 1 });
  }

  /** Its progress stays in view, to show where it was. */
  onEnded(): void {
    this.memberId = null;
    this.isJoined = false;
    this.#owned.clear();
  }

  #update(partition: TopicPartition, change: Partial<PartitionProgress>): void {
    Object.assign(this.#progress.get(partitionName(partition)) ?? {}, change);
  }
}
