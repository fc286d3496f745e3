import type { MirroredPartition } from '../../../shared/mirror/mirror.ts';
import type { Omission } from '../../../shared/mirror/omissions.ts';
import {
  baseOffsetOf,
  lastOffsetOf,
  leaderEpochOf,
  maxTimestampOf,
  NO_TIMESTAMP,
} from '../../protocol/records/batch.ts';
import type { ClientError } from '../errors.ts';
import type { ProducerIdentity } from '../producer/batch.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import { OffsetSyncs, type Run } from './offset-syncs.ts';
import { pack, type Parcel } from './parcel.ts';

const MAX_EPOCHS = 16;

export interface Route {
  readonly topic: string;
  readonly topicId: string;
  readonly targetTopic: string;
  readonly partition: number;
}

/** All that is needed to go on after a crash. */
export interface Progress {
  readonly position: number;
  readonly expired: number;
  readonly epochs: readonly { epoch: number; startOffset: number }[];
  readonly runs: readonly Run[];
  /** The offset of a doubt that was not settled. */
  readonly doubted?: number | undefined;
}

/** A cluster may have gone back in time when the flow stood at this offset of the source. */
export interface Doubt {
  readonly offset: number;
}

/** One partition on its way: what was read from the source, and how much of it the target has acknowledged. */
export class Flow implements TopicPartition {
  readonly topic: string;
  readonly topicId: string;
  readonly partition: number;
  readonly target: TopicPartition;
  readonly syncs: OffsetSyncs;
  /** Nothing from this offset on is read. */
  limit = Infinity;
  onWritten: ((run: Run) => void) | undefined;
  position: number;
  fetchOffset: number;
  sourceEnd: number;
  expired: number;
  records = 0;
  queuedBytes = 0;
  readonly reading = new Attempts();
  readonly writing = new Attempts();
  /** It stays the same through retries, so that the target can tell a repeat. */
  parcel: Parcel | undefined;
  maxParcelBytes = Infinity;
  writer: { identity: ProducerIdentity; sequence: number } | undefined;
  /** Nothing is read while there is one. What has been read is still written, since it may be the last copy. */
  doubt: Doubt | undefined;
  /** Says where it last went back to, because a cluster had lost records. */
  rewinding: Omission | undefined;
  /** The target's retention would soon delete a record from before this time, so such a one waits. */
  keptFromMs = -Infinity;
  #queue: Buffer[] = [];
  /** Where the source's latest leader epochs began, as this mirror read them. */
  #epochs: Progress['epochs'];

  constructor({ topic, topicId, partition, targetTopic }: Route, saved?: Progress) {
    this.topic = topic;
    this.topicId = topicId;
    this.partition = partition;
    this.target = { topic: targetTopic, partition };
    this.position = this.fetchOffset = this.sourceEnd = saved?.position ?? 0;
    this.expired = saved?.expired ?? 0;
    this.#epochs = saved?.epochs ?? [];
    this.syncs = new OffsetSyncs(saved?.runs);
    if (this.position > 0) this.doubt = { offset: saved?.doubted ?? this.position };
  }

  get lastEpoch(): number {
    return this.#epochs.at(-1)?.epoch ?? -1;
  }

  get isDrained(): boolean {
    return this.#queue.length === 0;
  }

  get awaitsRetention(): boolean {
    const [next] = this.#queue;
    const timestampMs = next && !this.parcel ? maxTimestampOf(next) : NO_TIMESTAMP;
    return timestampMs !== NO_TIMESTAMP && timestampMs < this.keptFromMs;
  }

  get problem(): ClientError | undefined {
    return this.writing.problem ?? this.reading.problem;
  }

  /** Takes the next batch of the source's log. */
  take(batch: Buffer, isWanted: boolean): void {
    if (lastOffsetOf(batch) < this.fetchOffset || this.fetchOffset >= this.limit) return;
    const epoch = leaderEpochOf(batch);
    if (epoch > this.lastEpoch)
      this.#epochs = [...this.#epochs.slice(1 - MAX_EPOCHS), { epoch, startOffset: baseOffsetOf(batch) }];
    this.fetchOffset = lastOffsetOf(batch) + 1;
    if (isWanted && baseOffsetOf(batch) < this.limit) {
      this.#queue.push(batch);
      this.queuedBytes += batch.length;
    } else if (this.isDrained) this.position = this.fetchOffset;
  }

  nextParcel(): Parcel | undefined {
    this.parcel ??= pack(this.#queue, this.position, this.maxParcelBytes);
    if (!this.parcel) this.#passTo(this.fetchOffset);
    return this.parcel;
  }

  acknowledge(parcel: Parcel, baseOffset: number): void {
    this.parcel = undefined;
    this.records += parcel.count;
    if (baseOffset < (this.syncs.downstreamEnd ?? 0)) return this.loseTargetFrom(baseOffset);
    let downstream = baseOffset;
    for (const span of parcel.spans) {
      const run = { upstream: span.upstream, downstream, count: span.count };
      this.syncs.add(run);
      this.onWritten?.(run);
      downstream += span.count;
    }
    this.#passTo(parcel.endOffset);
  }

  /** Each call makes a new doubt, which an audit that is under way does not settle. */
  distrust(): void {
    if (this.fetchOffset > 0)
      this.doubt = { offset: Math.min(this.doubt?.offset ?? Infinity, this.position) };
  }

  /** The target ends before what it acknowledged. Some of what it does have may be another writer's. */
  loseTargetFrom(endOffset: number): void {
    const first = this.syncs.runs[0]?.upstream ?? 0;
    this.syncs.truncate('downstream', endOffset);
    this.rewind(this.syncs.upstreamEnd ?? first);
    this.distrust();
  }

  /** The source's leader has another history after that epoch (KIP-320). Its new records reuse old offsets. */
  diverge({ epoch, endOffset }: { epoch: number; endOffset: number }): void {
    const ownEnd = this.#epochs.find((entry) => entry.epoch > epoch)?.startOffset ?? Infinity;
    this.rewind(Math.min(endOffset, ownEnd, this.position));
  }

  /** A target that went back may have given the producer id to another, so that goes too. */
  rewind(offset: number): void {
    this.moveTo(offset);
    this.rewinding = { reason: 'rewound', subject: partitionName(this), detail: String(offset) };
    this.writer = undefined;
  }

  /** The position lies outside the source's log. */
  restartAt(startOffset: number): void {
    if (this.position > 0) this.expired += Math.max(0, Math.min(startOffset, this.limit) - this.position);
    this.forgetEpochs();
    this.moveTo(startOffset);
  }

  forgetEpochs(): void {
    this.#epochs = [];
  }

  moveTo(offset: number): void {
    this.position = this.fetchOffset = offset;
    this.#epochs = this.#epochs.filter(({ startOffset }) => startOffset < offset);
    this.syncs.truncate('upstream', offset);
    if (this.doubt && this.doubt.offset > offset) this.doubt = { offset };
    this.#queue = [];
    this.queuedBytes = 0;
  }

  progress(): Progress {
    const { position, expired } = this;
    const epochs = this.#epochs.filter(({ startOffset }) => startOffset < position);
    return { position, expired, epochs, runs: [...this.syncs.runs], doubted: this.doubt?.offset };
  }

  status(): MirroredPartition {
    const { topic, partition, position, expired } = this;
    const sourceEnd = Math.max(this.sourceEnd, this.fetchOffset);
    return {
      ...{ topic, targetTopic: this.target.topic, partition, position, sourceEnd, expired },
      targetEnd: this.syncs.downstreamEnd ?? null,
      lag: sourceEnd - position,
      problem: this.problem?.message ?? null,
    };
  }

  #passTo(offset: number): void {
    const kept = this.#queue.findIndex((batch) => lastOffsetOf(batch) >= offset);
    for (const batch of this.#queue.splice(0, kept < 0 ? Infinity : kept)) this.queuedBytes -= batch.length;
    this.position = this.isDrained ? this.fetchOffset : offset;
  }
}

/** How a flow's requests to one of the clusters are faring. */
export class Attempts {
  isBusy = false;
  /** Also gives the order in which flows take turns. */
  dueMs = 0;
  failures = 0;
  problem: ClientError | undefined;
}
