import type { PartitionProgress, RebalancePause } from '../../../shared/actors/consumer.ts';
import type { ClientEvent } from '../../../shared/events/client.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { comparePartitions, partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Clock } from '../../runtime/clock.ts';

const MAX_PAUSES = 20;

/** A consumer's place in its group and in its partitions, as its client's events tell it. */
export class MembershipView {
  memberId: string | null = null;
  isJoined = false;
  readonly #progress = new Map<string, PartitionProgress>();
  readonly #clock: Clock;
  #owned = new Set<string>();
  #generation: number | null = null;
  #pauses: readonly RebalancePause[] = [];
  #pause: RebalancePause | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get pauses(): RebalancePause[] {
    return [...this.#pauses, ...(this.#pause ? [this.#pause] : [])];
  }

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
        this.isJoined = false;
        return this.#pauseIfEmpty('joining');
      case 'group-left':
        this.isJoined = false;
        return;
      case 'group-joined':
        this.memberId = event.memberId;
        this.#generation = event.generation;
        this.isJoined = true;
        return;
      case 'partitions-assigned':
        for (const name of this.#progress.keys()) if (!this.#owned.has(name)) this.#progress.delete(name);
        for (const { topic, partition } of event.partitions) {
          const name = partitionName({ topic, partition });
          this.#owned.add(name);
          this.#progress.set(name, { topic, partition, fetched: null, processed: null, readReplica: null });
        }
        return this.#endPause(this.#generation);
      case 'partitions-revoked':
      case 'partitions-lost':
        this.#owned = this.#owned.difference(new Set(event.partitions.map(partitionName)));
        return this.#pauseIfEmpty(event.type === 'partitions-lost' ? 'lost' : 'revoked');
      case 'position-set':
        return this.#update(event.partition, { fetched: event.to, processed: event.to });
      case 'records-polled':
        return this.#update(event.partition, { fetched: event.endOffset });
      case 'read-replica-changed':
        return this.#update(event.partition, { readReplica: event.brokerId < 0 ? null : event.brokerId });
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
    // What a member gives up as it leaves is no pause.
    this.#pause = undefined;
  }

  #pauseIfEmpty(cause: RebalancePause['cause']): void {
    if (this.#owned.size === 0)
      this.#pause ??= { startMs: this.#clock.wallMs(), endMs: null, cause, generation: null };
  }

  #endPause(generation: number | null): void {
    const [pause, endMs] = [this.#pause, this.#clock.wallMs()];
    this.#pause = undefined;
    if (pause && endMs > pause.startMs)
      this.#pauses = [...this.#pauses, { ...pause, endMs, generation }].slice(-MAX_PAUSES);
  }

  #update(partition: TopicPartition, change: Partial<PartitionProgress>): void {
    Object.assign(this.#progress.get(partitionName(partition)) ?? {}, change);
  }
}
