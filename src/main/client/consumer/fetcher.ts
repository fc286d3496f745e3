import type { ResponseOf } from '../../protocol/api.ts';
import { ErrorCode } from '../../protocol/errors.ts';
import { Fetch } from '../../protocol/messages/fetch.ts';
import type { Task } from '../../runtime/task.ts';
import { check, ClientError } from '../errors.ts';
import { answersOf } from '../network/answers.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import { ISOLATION_LEVELS } from '../network/list-offsets.ts';
import { byTopic, partitionName } from '../../../shared/topic-partition.ts';
import { NO_EPOCH, type AssignedPartition } from './assigned-partition.ts';
import type { ConsumerContext } from './context.ts';
import { FetchedRecords } from './fetched-records.ts';
import { isFree, requestFor, type ApplyAnswer } from './partition-requests.ts';
import type { Positions } from './positions.ts';
import type { ConsumerRecord } from './record.ts';

type PartitionAnswer = ResponseOf<typeof Fetch>['responses'][number]['partitions'][number];

const NO_BROKER = -1;

/** Keeps one fetch under way to each broker, and hands what has come to poll. */
export class Fetcher {
  readonly #context: ConsumerContext;
  readonly #positions: Positions;
  readonly #busyBrokers = new Set<number>();

  constructor(context: ConsumerContext, positions: Positions) {
    this.#context = context;
    this.#positions = positions;
  }

  /** Takes records and moves the positions past them. This, not the fetch, is what a commit reflects. */
  collect(): ConsumerRecord[] {
    const { session, assignment } = this.#context;
    const limit = session.settings['max.poll.records'];
    const records: ConsumerRecord[] = [];
    for (const state of assignment.states) {
      const { fetched, position } = state;
      if (!fetched || !position || state.isPaused || records.length >= limit) continue;
      const before = records.length;
      fetched.drainInto(records, limit);
      state.position = fetched.position;
      state.error = fetched.error;
      if (fetched.isDrained || fetched.error) state.fetched = undefined;
      if (state.position.offset === position.offset) continue;
      state.hasUncommitted = true;
      const { partition, brokerId } = fetched;
      session.emit({
        type: 'records-polled',
        partition,
        brokerId,
        startOffset: position.offset,
        endOffset: state.position.offset,
        count: records.length - before,
      });
    }
    return records;
  }

  send(): void {
    const context = this.#context;
    const readable = context.assignment.states.filter(
      (state) => state.validPosition && state.isValidated && !state.isPaused,
    );
    for (const [brokerId, states] of Map.groupBy(readable, (state) => this.#sourceOf(state))) {
      // A fetch for the idle partitions alone would be held, and keep the busy ones waiting behind it.
      if (this.#busyBrokers.has(brokerId) || states.some(({ fetched }) => fetched)) continue;
      const link = context.session.brokers.byId(brokerId);
      const free = states.filter((state) => state.seen && isFree(context, state));
      if (!link) context.view.requestRefresh();
      else if (free.length > 0) requestFor(context, free, this.#fetch(brokerId, link, free));
    }
  }

  /** The follower that the leader chose (KIP-392), until the choice expires or that broker goes offline. */
  #sourceOf(state: AssignedPartition): number {
    const { session, view } = this.#context;
    const partition = view.partition(state);
    if (partition && state.readReplica) {
      const { brokerId, expiresMs } = state.readReplica;
      const isOnline =
        partition.replicaNodes.includes(brokerId) &&
        !partition.offlineReplicas.includes(brokerId) &&
        session.brokers.byId(brokerId);
      if (isOnline && session.process.nowMs() < expiresMs) return brokerId;
      this.#redirect(state, NO_BROKER);
    }
    return partition?.leaderId ?? NO_BROKER;
  }

  #redirect(state: AssignedPartition, brokerId: number): void {
    const { session, view } = this.#context;
    if (brokerId === (state.readReplica?.brokerId ?? NO_BROKER)) return;
    const expiresMs = session.process.nowMs() + session.settings['metadata.max.age.ms'];
    state.readReplica = brokerId === NO_BROKER ? undefined : { brokerId, expiresMs };
    session.emit({ type: 'read-replica-changed', partition: view.refTo(state), brokerId });
  }

  *#fetch(brokerId: number, link: BrokerLink, states: readonly AssignedPartition[]): Task<ApplyAnswer> {
    const { process, settings } = this.#context.session;
    const sentMs = process.nowMs();
    const names = new Map(states.map(({ seen, topic }) => [seen?.topicId, topic]));
    const ids = new Map(states.map(({ seen, topic }) => [topic, seen?.topicId]));
    const topics = byTopic(states, ({ partition, position, seen }) => ({
      partition,
      currentLeaderEpoch: seen?.leaderEpoch ?? NO_EPOCH,
      fetchOffset: position?.offset ?? 0,
      partitionMaxBytes: settings['max.partition.fetch.bytes'],
    }));
    this.#busyBrokers.add(brokerId);
    try {
      const response = yield* link.call(Fetch, {
        maxWaitMs: settings['fetch.max.wait.ms'],
        minBytes: settings['fetch.min.bytes'],
        maxBytes: settings['fetch.max.bytes'],
        isolationLevel: ISOLATION_LEVELS[settings['isolation.level']],
        rackId: settings['client.rack'],
        topics: topics.map(({ name, partitions }) => ({ topic: name, topicId: ids.get(name), partitions })),
      });
      check(response, 'Fetching');
      const answerFor = answersOf(
        response.responses,
        ({ topic, topicId, partitions }) => [names.get(topicId) ?? topic, partitions],
        ({ partitionIndex }) => partitionIndex,
      );
      return (state) => {
        this.#receive(state, brokerId, answerFor(state));
        // Fetches that bring nothing and are not held would otherwise go round with no time passing.
        if (!state.fetched) state.retryAtMs = sentMs + 1;
      };
    } catch (error) {
      for (const state of states) this.#redirect(state, NO_BROKER);
      throw error;
    } finally {
      this.#busyBrokers.delete(brokerId);
    }
  }

  #receive(state: AssignedPartition, brokerId: number, answer: PartitionAnswer): void {
    const { session, view, assignment } = this.#context;
    if (answer.errorCode !== ErrorCode.NONE) return this.#recover(state, answer);
    if (answer.preferredReadReplica !== NO_BROKER) {
      this.#redirect(state, answer.preferredReadReplica);
      // The leader may know of a replica that we do not, and would send us there again at once.
      if (this.#sourceOf(state) !== answer.preferredReadReplica)
        check({ errorCode: ErrorCode.REPLICA_NOT_AVAILABLE }, 'Fetching');
    }
    if (!state.position || answer.records.every(({ length }) => length === 0)) return;
    state.fetched = new FetchedRecords(view.refTo(state), brokerId, answer, state.position, session.settings);
    assignment.moveToBack(state);
  }

  #recover(state: AssignedPartition, answer: PartitionAnswer): void {
    const name = partitionName(state);
    const wasFollower = state.readReplica !== undefined;
    this.#redirect(state, NO_BROKER);
    if (answer.errorCode !== ErrorCode.OFFSET_OUT_OF_RANGE) return check(answer, `Fetching from ${name}`);
    // A follower may simply be behind. Only the leader's word resets the position.
    if (wasFollower) return;
    const message = `The position ${state.position?.offset} is outside the log of ${name}, and auto.offset.reset is none.`;
    this.#positions.fallBack(state, 'out-of-range', () => new ClientError('OFFSET_OUT_OF_RANGE', message));
  }
}
