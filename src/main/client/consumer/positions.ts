import type { PositionCause } from '../../../shared/events/client.ts';
import { parseOffsetReset, type OffsetReset } from '../../../shared/settings/consumer.ts';
import { OffsetForLeaderEpoch } from '../../protocol/messages/offset-for-leader-epoch.ts';
import type { Task } from '../../runtime/task.ts';
import { check, ClientError } from '../errors.ts';
import { answersOf } from '../network/answers.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import type { Coordinator } from '../network/coordinator.ts';
import { fetchOffsets } from '../network/group-offsets.ts';
import { listOffsets, type OffsetSpec } from '../network/list-offsets.ts';
import { byTopic, partitionName } from '../../../shared/topic-partition.ts';
import { NO_EPOCH, type AssignedPartition, type Position } from './assigned-partition.ts';
import type { ConsumerContext } from './context.ts';
import { isFree, leaderLinkOf, requestFor, type ApplyAnswer } from './partition-requests.ts';

/** Gives each partition a position that can be fetched from: committed, reset, and checked against its leader. */
export class Positions {
  readonly #context: ConsumerContext;
  readonly #coordinator: Coordinator | undefined;
  readonly #policy: OffsetReset;

  constructor(context: ConsumerContext, coordinator: Coordinator | undefined) {
    this.#context = context;
    this.#coordinator = coordinator;
    this.#policy = parseOffsetReset(context.session.settings['auto.offset.reset']);
  }

  /** Starts whatever requests are needed. */
  update(): void {
    const context = this.#context;
    const lacking = context.assignment.states.filter(
      (state) =>
        this.#followLeader(state) && !(state.validPosition && state.isValidated) && isFree(context, state),
    );
    if (lacking.length === 0) return;
    const { unplaced, resetting, unchecked } = Object.groupBy(lacking, ({ position, reset }) =>
      reset ? 'resetting' : position ? 'unchecked' : 'unplaced',
    );
    if (unplaced) requestFor(context, unplaced, this.#fetchCommitted(unplaced));
    this.#askLeaders(resetting, (link, states) => this.#reset(link, states));
    this.#askLeaders(
      unchecked?.filter((state) => this.#knowsEpochOf(state)),
      (link, states) => this.#validate(link, states),
    );
  }

  move(state: AssignedPartition, position: Position, cause: PositionCause): void {
    const { session, view } = this.#context;
    const from = state.position?.offset;
    state.moveTo(position);
    state.isSeekUnreported = !view.partition(state);
    if (!state.isSeekUnreported)
      session.emit({ type: 'position-set', partition: view.refTo(state), from, to: position.offset, cause });
  }

  /** Falls back on auto.offset.reset, and throws the error if that is `none`. */
  fallBack(state: AssignedPartition, cause: PositionCause, error: () => ClientError): void {
    if (this.#policy === 'none') throw error();
    state.requestReset({ to: this.#policy, cause });
  }

  /** Notes a change of leader or of topic. Returns false while the partition is unknown. */
  #followLeader(state: AssignedPartition): boolean {
    const { session, view } = this.#context;
    const topic = view.topics.get(state.topic);
    const leader = topic?.partitions[state.partition];
    if (!topic || !leader) {
      view.requestRefresh();
      return false;
    }
    const { seen, position } = state;
    if (state.isSeekUnreported && position)
      session.emit({
        type: 'position-set',
        partition: view.refTo(state),
        from: undefined,
        to: position.offset,
        cause: 'seek',
      });
    state.isSeekUnreported = false;
    if (leader.leaderId < 0 || (seen?.leaderEpoch === leader.leaderEpoch && seen.topicId === topic.topicId))
      return true;

    state.seen = { topicId: topic.topicId, leaderEpoch: leader.leaderEpoch };
    if (state.readReplica)
      session.emit({ type: 'read-replica-changed', partition: view.refTo(state), brokerId: -1 });
    state.readReplica = undefined;
    state.forget();
    // The epochs of a deleted topic mean nothing in its successor.
    if (position && seen && seen.topicId !== topic.topicId)
      state.position = { ...position, leaderEpoch: NO_EPOCH };
    state.isValidated = state.position?.leaderEpoch === NO_EPOCH;
    return true;
  }

  /** A deposed leader would take a position from its successor's epoch for lost. */
  #knowsEpochOf({ position, seen }: AssignedPartition): boolean {
    const isKnown = (position?.leaderEpoch ?? NO_EPOCH) <= (seen?.leaderEpoch ?? NO_EPOCH);
    if (!isKnown) this.#context.view.requestRefresh();
    return isKnown;
  }

  #askLeaders(
    states: readonly AssignedPartition[] = [],
    ask: (link: BrokerLink, states: AssignedPartition[]) => Task<ApplyAnswer>,
  ): void {
    for (const [link, group] of Map.groupBy(states, (state) => leaderLinkOf(this.#context, state)))
      if (link) requestFor(this.#context, group, ask(link, group));
  }

  *#fetchCommitted(states: readonly AssignedPartition[]): Task<ApplyAnswer> {
    const groupId = this.#context.session.settings['group.id'];
    const offsets = this.#coordinator ? yield* fetchOffsets(this.#coordinator, groupId, states, true) : [];
    const committed = new Map(offsets.map((offset) => [partitionName(offset), offset]));
    return (state) => {
      const name = partitionName(state);
      const found = committed.get(name);
      if (found)
        return this.move(
          state,
          { offset: found.offset, leaderEpoch: found.leaderEpoch ?? NO_EPOCH },
          'committed',
        );
      this.fallBack(
        state,
        'no-offset',
        () => new ClientError('NO_OFFSET', `${name} has no committed offset, and auto.offset.reset is none.`),
      );
    };
  }

  *#reset(link: BrokerLink, states: readonly AssignedPartition[]): Task<ApplyAnswer> {
    const { process, settings } = this.#context.session;
    const specOf = (to: OffsetSpec = 'latest'): OffsetSpec =>
      typeof to === 'number' ? Math.max(0, process.wallMs() - to) : to;
    const queries = states.map(({ topic, partition, reset, seen }) => ({
      topic,
      partition,
      spec: specOf(reset?.to),
      currentLeaderEpoch: seen?.leaderEpoch ?? NO_EPOCH,
    }));
    const answerFor = yield* listOffsets(link, queries, settings['isolation.level']);
    return (state) => {
      const { offset } = answerFor(state);
      const cause = state.reset?.cause ?? 'seek';
      // No record is that recent.
      if (offset < 0) state.requestReset({ to: 'latest', cause });
      else this.move(state, { offset, leaderEpoch: NO_EPOCH }, cause);
    };
  }

  /** Asks where the epoch of the last record read ends in the new leader's log. */
  *#validate(link: BrokerLink, states: readonly AssignedPartition[]): Task<ApplyAnswer> {
    const topics = byTopic(states, ({ partition, position, seen }) => ({
      partition,
      currentLeaderEpoch: seen?.leaderEpoch ?? NO_EPOCH,
      leaderEpoch: position?.leaderEpoch ?? NO_EPOCH,
    }));
    const response = yield* link.call(OffsetForLeaderEpoch, {
      replicaId: -1,
      topics: topics.map(({ name, partitions }) => ({ topic: name, partitions })),
    });
    const answerFor = answersOf(
      response.topics,
      ({ topic, partitions }) => [topic, partitions],
      ({ partition }) => partition,
    );
    return (state) => {
      const name = partitionName(state);
      const { endOffset, leaderEpoch, ...outcome } = answerFor(state);
      check(outcome, `Validating the position in ${name}`);
      const offset = state.position?.offset ?? 0;
      const truncated = (): ClientError =>
        new ClientError(
          'LOG_TRUNCATION',
          `The new leader of ${name} lacks records before the position ${offset}, and auto.offset.reset is none.`,
        );
      if (endOffset < 0 || leaderEpoch < 0) return this.fallBack(state, 'truncation', truncated);
      if (endOffset < offset) {
        if (this.#policy === 'none') throw truncated();
        this.move(state, { offset: endOffset, leaderEpoch }, 'truncation');
      }
      state.isValidated = true;
    };
  }
}
