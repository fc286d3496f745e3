import type { ConsumerSpec, Seek } from '../../../shared/actors/consumer.ts';
import type { LowLevelEntry, LowLevelStatus, LowLevelStep } from '../../../shared/actors/low-level.ts';
import {
  parseOffsetReset,
  resolveConsumerSettings,
  type ConsumerSettings,
} from '../../../shared/settings/consumer.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { UserError } from '../../../shared/user-error.ts';
import { NO_EPOCH, type Position } from '../../client/consumer/assigned-partition.ts';
import { FetchedRecords } from '../../client/consumer/fetched-records.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import type { ClientEnvironment } from '../../client/environment.ts';
import { check, ClientError, expected, sole } from '../../client/errors.ts';
import { ISOLATION_LEVELS, listOffsets, type OffsetSpec } from '../../client/network/list-offsets.ts';
import { Session } from '../../client/network/session.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';
import type { RequestDraftOf } from '../../protocol/api.ts';
import { Fetch } from '../../protocol/messages/fetch.ts';
import { Metadata } from '../../protocol/messages/metadata.ts';
import { OffsetForLeaderEpoch } from '../../protocol/messages/offset-for-leader-epoch.ts';
import { Signal, until } from '../../runtime/signal.ts';
import type { Task } from '../../runtime/task.ts';
import { partitionsToSeek, type Program } from './program.ts';
import { Transcript, type Caller } from './transcript.ts';

const MAX_ENTRIES = 30;

/** Reads one partition with bare requests, as the old SimpleConsumer's users did, one step at a time. */
export class LowLevelReader implements Program {
  readonly queued = 0;
  /** Oldest first. */
  readonly entries: LowLevelEntry[] = [];
  readonly #name: string;
  readonly #target: TopicPartition;
  readonly #session: Session<ConsumerSettings>;
  readonly #stopped = new Signal();
  #next: LowLevelStep = 'find-leader';
  #isBusy = false;
  #topicId = '';
  #leader: LowLevelStatus['leader'] = null;
  #position: Position | undefined;
  /** Where to start while it has no position. */
  #start: OffsetSpec;

  constructor(
    environment: ClientEnvironment,
    { name, topics, partition }: ConsumerSpec,
    settings: Overrides,
  ) {
    this.#name = name;
    this.#target = { topic: sole(topics), partition };
    this.#session = new Session(environment, resolveConsumerSettings(settings));
    this.#start = this.#resetSpec();
  }

  get steps(): LowLevelStep[] {
    return [this.#next];
  }

  get status(): LowLevelStatus {
    const { id = 0, error = null } = this.entries.at(-1) ?? {};
    const offset = this.#position?.offset ?? null;
    return { next: this.#next, isBusy: this.#isBusy, leader: this.#leader, offset, stepCount: id, error };
  }

  *run(): Task {
    yield* until(this.#session.process, [this.#stopped], () => this.#session.closed);
  }

  stop(): void {
    this.#session.close();
    this.#stopped.notify();
  }

  retune(): void {}

  seek(seek: Seek): void {
    partitionsToSeek(this.#name, [this.#target], seek);
    this.#checkIdle();
    this.#position = typeof seek.to === 'number' ? { offset: seek.to, leaderEpoch: NO_EPOCH } : undefined;
    if (typeof seek.to !== 'number') this.#start = seek.to;
    if (this.#next === 'fetch') this.#next = 'build-request';
  }

  /** A broker's refusal is an outcome of the step, and no failure of it. Returns how many records it read. */
  *step(): Task<number> {
    this.#checkIdle();
    const [step, transcript] = [this.#next, new Transcript()];
    let [recordCount, error]: [number, string | null] = [0, null];
    this.#isBusy = true;
    try {
      if (step === 'fetch') recordCount = yield* this.#fetch(transcript);
      else if (step === 'build-request') yield* this.#buildRequest(transcript);
      else yield* this.#findLeader(transcript);
      this.#next = step === 'build-request' ? 'fetch' : 'build-request';
    } catch (thrown) {
      error = expected(thrown).code;
      this.#recover(step, error);
    } finally {
      this.#isBusy = false;
    }
    const { leader, offset, stepCount } = this.status;
    const { exchanges } = transcript;
    this.entries.push({ id: stepCount + 1, step, exchanges, leader, offset, recordCount, error });
    this.entries.splice(0, this.entries.length - MAX_ENTRIES);
    return recordCount;
  }

  #recover(step: LowLevelStep, error: string): void {
    if (error === 'OFFSET_OUT_OF_RANGE') {
      this.#position = undefined;
      this.#start = this.#resetSpec();
      this.#next = 'build-request';
    } else if (step !== 'find-leader') this.#next = 'change-leader';
  }

  *#findLeader(transcript: Transcript): Task {
    const { brokers } = this.#session;
    const { topic, partition } = this.#target;
    const response = yield* transcript
      .through(brokers.leastLoaded())
      .call(Metadata, { topics: [{ name: topic }], allowAutoTopicCreation: false });
    if (response.brokers.length > 0) brokers.update(response.brokers);
    const found = sole(response.topics);
    check(found, 'Finding the topic');
    const entry = found.partitions.find(({ partitionIndex }) => partitionIndex === partition);
    if (!entry) throw new ClientError('UNKNOWN_TOPIC_OR_PARTITION', 'The topic has no such partition.');
    if (found.topicId !== this.#topicId && this.#position)
      this.#position = { ...this.#position, leaderEpoch: NO_EPOCH };
    this.#topicId = found.topicId;
    this.#leader = entry.leaderId < 0 ? null : { brokerId: entry.leaderId, epoch: entry.leaderEpoch };
    yield* this.#validate(this.#toLeader(transcript));
  }

  /** A new leader may lack the records that were read last (KIP-320). */
  *#validate(leader: Caller): Task {
    const { topic, partition } = this.#target;
    const [position, currentLeaderEpoch] = [this.#position, this.#leaderEpoch];
    if (!position || position.leaderEpoch === NO_EPOCH || position.leaderEpoch >= currentLeaderEpoch) return;
    const { topics } = yield* leader.call(OffsetForLeaderEpoch, {
      replicaId: -1,
      topics: [{ topic, partitions: [{ partition, currentLeaderEpoch, leaderEpoch: position.leaderEpoch }] }],
    });
    const { endOffset, leaderEpoch, ...outcome } = sole(sole(topics).partitions);
    check(outcome, 'Validating the position');
    if (endOffset >= 0 && endOffset < position.offset) this.#position = { offset: endOffset, leaderEpoch };
  }

  *#buildRequest(transcript: Transcript): Task {
    const leader = this.#toLeader(transcript);
    while (!this.#position) {
      const query = { ...this.#target, spec: this.#start, currentLeaderEpoch: this.#leaderEpoch };
      const { offset } = (yield* listOffsets(leader, [query], this.#session.settings['isolation.level']))(
        query,
      );
      if (offset >= 0) this.#position = { offset, leaderEpoch: NO_EPOCH };
      // No record is that recent.
      else this.#start = 'latest';
    }
    leader.draft(Fetch, this.#request());
  }

  /** What does not fit in max.poll.records is fetched again. */
  *#fetch(transcript: Transcript): Task<number> {
    const { settings } = this.#session;
    const response = yield* this.#toLeader(transcript).call(Fetch, this.#request());
    check(response, 'Fetching');
    const answer = sole(sole(response.responses).partitions);
    check(answer, 'Fetching');
    const ref = { ...this.#target, topicId: this.#topicId };
    const from = this.#position ?? { offset: 0, leaderEpoch: NO_EPOCH };
    const fetched = new FetchedRecords(ref, this.#leader?.brokerId ?? -1, answer, from, settings);
    const records: ConsumerRecord[] = [];
    fetched.drainInto(records, settings['max.poll.records']);
    transcript.showRecords(records);
    this.#position = fetched.position;
    if (fetched.error) throw fetched.error;
    return records.length;
  }

  #request(): RequestDraftOf<typeof Fetch> {
    const { settings } = this.#session;
    const { topic, partition } = this.#target;
    const wanted = {
      partition,
      currentLeaderEpoch: this.#leaderEpoch,
      fetchOffset: this.#position?.offset ?? 0,
      partitionMaxBytes: settings['max.partition.fetch.bytes'],
    };
    return {
      maxWaitMs: settings['fetch.max.wait.ms'],
      minBytes: settings['fetch.min.bytes'],
      maxBytes: settings['fetch.max.bytes'],
      isolationLevel: ISOLATION_LEVELS[settings['isolation.level']],
      topics: [{ topic, topicId: this.#topicId, partitions: [wanted] }],
    };
  }

  get #leaderEpoch(): number {
    return this.#leader?.epoch ?? NO_EPOCH;
  }

  #toLeader(transcript: Transcript): Caller {
    const link = this.#session.brokers.byId(this.#leader?.brokerId ?? -1);
    if (!link) throw new ClientError('LEADER_NOT_AVAILABLE', 'The partition has no leader.');
    return transcript.through(link);
  }

  /** It has no group to ask, so with `none` it starts at the beginning. */
  #resetSpec(): OffsetSpec {
    const { process, settings } = this.#session;
    const reset = parseOffsetReset(settings['auto.offset.reset']);
    if (typeof reset === 'number') return Math.max(0, process.wallMs() - reset);
    return reset === 'latest' ? 'latest' : 'earliest';
  }

  #checkIdle(): void {
    if (this.#isBusy) throw new UserError(`Consumer ${this.#name} is still waiting for an answer.`);
  }
}
