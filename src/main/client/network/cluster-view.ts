import { ErrorCode } from '../../protocol/errors.ts';
import { Metadata } from '../../protocol/messages/metadata.ts';
import type { ResponseOf } from '../../protocol/api.ts';
import { Signal } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import type { PartitionRef } from '../../../shared/events/cluster.ts';
import { expected, type ClientError } from '../errors.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';
import { Alarm } from './alarm.ts';
import type { Session } from './session.ts';

type TopicEntry = ResponseOf<typeof Metadata>['topics'][number];
export type PartitionView = TopicEntry['partitions'][number];

export interface TopicView {
  /** Set for a topic that does not exist (yet), which then has no partitions. */
  readonly errorCode: number;
  readonly topicId: string;
  readonly isInternal: boolean;
  /** By partition number. */
  readonly partitions: readonly PartitionView[];
  readonly availablePartitions: readonly number[];
  readonly partitionCount: number;
}

/** The topics that a client cares about just now. */
export type Interest = () => readonly string[] | 'all';

/** A producer's or consumer's picture of the cluster, which may be stale. It refreshes in the background. */
export class ClusterView {
  readonly changed = new Signal();
  readonly #session: Session;
  readonly #interest: Interest;
  readonly #autoCreate: boolean;
  readonly #alarm: Alarm;
  #topics = new Map<string, TopicView>();
  #lastError: ClientError | undefined;
  #refreshing = false;
  #dueMs = Infinity;
  #notBeforeMs = 0;
  /** Refreshes in a row that brought no new leader or topic. */
  #fruitless = 0;

  constructor(session: Session, interest: Interest, autoCreate: boolean) {
    this.#session = session;
    this.#interest = interest;
    this.#autoCreate = autoCreate;
    this.#alarm = session.alarm(() => this.#refreshIfDue());
    session.brokers.lost.listen(() => this.requestRefresh());
  }

  get topics(): ReadonlyMap<string, TopicView> {
    return this.#topics;
  }

  /** Why the last refresh failed, if it did. */
  get lastError(): ClientError | undefined {
    return this.#lastError;
  }

  /** The last refresh failed in a way that waiting will not mend. */
  get refusal(): ClientError | undefined {
    return this.#lastError?.retriable === false ? this.#lastError : undefined;
  }

  partition({ topic, partition }: TopicPartition): PartitionView | undefined {
    return this.#topics.get(topic)?.partitions[partition];
  }

  refTo({ topic, partition }: TopicPartition): PartitionRef {
    return { topic, partition, topicId: this.#topics.get(topic)?.topicId ?? '' };
  }

  /** Something looks stale. The refresh waits out the backoff. */
  requestRefresh(): void {
    this.#dueMs = 0;
    this.#alarm.ringSoon();
  }

  /** There is a new topic to ask about. */
  refreshNow(): void {
    this.#notBeforeMs = 0;
    this.#fruitless = 0;
    this.requestRefresh();
  }

  /** For a cluster that has gone back in time, and its leader epochs with it. */
  forget(): void {
    this.#topics = new Map();
    this.refreshNow();
  }

  #refreshIfDue(): void {
    if (this.#refreshing) return;
    const dueMs = Math.max(this.#dueMs, this.#notBeforeMs);
    if (dueMs > this.#session.process.nowMs()) this.#alarm.ringBy(dueMs);
    else start(this.#refresh());
  }

  *#refresh(): Task {
    const { process, brokers, settings } = this.#session;
    const interest = this.#interest();
    this.#refreshing = true;
    this.#dueMs = process.nowMs() + settings['metadata.max.age.ms'];
    this.#notBeforeMs = Infinity;
    this.#fruitless++;
    try {
      const response = yield* brokers.leastLoaded().call(Metadata, {
        topics: interest === 'all' ? null : interest.map((name) => ({ name })),
        allowAutoTopicCreation: this.#autoCreate,
      });
      // A broker that has only just started may know of nobody.
      if (response.brokers.length === 0) this.#dueMs = 0;
      else this.#apply(response);
      this.#lastError = undefined;
    } catch (error) {
      this.#lastError = expected(error);
      this.#dueMs = 0;
    }
    // Unless `refreshNow` was called meanwhile.
    if (this.#notBeforeMs > 0)
      this.#notBeforeMs = process.nowMs() + this.#session.backoffMs(Math.max(1, this.#fruitless));
    this.#refreshing = false;
    this.#alarm.ringSoon();
    this.changed.notify();
  }

  #apply({ brokers, topics }: ResponseOf<typeof Metadata>): void {
    this.#session.brokers.update(brokers);
    this.#topics = new Map(topics.map((topic) => [topic.name ?? '', this.#merge(topic)]));
  }

  /** Brokers learn of an election at different times, so an older leader epoch never replaces a newer one. */
  #merge({ name, topicId, errorCode, isInternal, partitions: entries }: TopicEntry): TopicView {
    const before = this.#topics.get(name ?? '');
    const partitions = before?.topicId === topicId ? [...before.partitions] : [];
    // Partitions that are not numbered from 0 up would leave holes, so such an answer counts for nothing.
    const numbers = new Set(entries.map(({ partitionIndex }) => partitionIndex));
    const isSound = entries.every((_, index) => numbers.has(index));
    for (const entry of isSound ? entries : []) {
      const knownEpoch = partitions[entry.partitionIndex]?.leaderEpoch ?? -Infinity;
      if (entry.leaderEpoch > knownEpoch) this.#fruitless = 0;
      if (entry.leaderEpoch >= knownEpoch) partitions[entry.partitionIndex] = entry;
    }
    const availablePartitions = partitions.flatMap((entry) =>
      entry.leaderId < 0 ? [] : entry.partitionIndex,
    );
    const mayAppear =
      errorCode === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION || errorCode === ErrorCode.LEADER_NOT_AVAILABLE;
    if (!isSound || mayAppear || availablePartitions.length < partitions.length) this.#dueMs = 0;
    return {
      errorCode,
      topicId,
      isInternal,
      partitions,
      availablePartitions,
      partitionCount: partitions.length,
    };
  }
}
