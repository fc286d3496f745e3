import { resolveConsumerSettings, type ConsumerSettings } from '../../../shared/settings/consumer.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { ErrorCode } from '../../protocol/errors.ts';
import type { Task } from '../../runtime/task.ts';
import type { ClientEnvironment } from '../environment.ts';
import { brokerError, ClientError } from '../errors.ts';
import { ClusterView } from '../network/cluster-view.ts';
import { fetchOffsets } from '../network/group-offsets.ts';
import { Session } from '../network/session.ts';
import type { PartitionOffset, TopicPartition } from '../../../shared/topic-partition.ts';
import { NO_EPOCH, type AssignedPartition } from './assigned-partition.ts';
import { Assignment, positionsOf } from './assignment.ts';
import type { CommitCallback } from './commits.ts';
import type { ConsumerContext } from './context.ts';
import { Fetcher } from './fetcher.ts';
import { Group } from './group/group.ts';
import { PollLoop } from './poll-loop.ts';
import { Positions } from './positions.ts';
import type { ConsumerRecord, GroupMetadata, RebalanceListener } from './record.ts';
import { Subscription, type Wanted } from './subscription.ts';

const CLOSE_TIMEOUT_MS = 30_000;

/** Reads records as the Java consumer does. Like it, it serves one caller at a time, except for `wakeup`. */
export class Consumer {
  readonly #context: ConsumerContext;
  readonly #group: Group | undefined;
  readonly #positions: Positions;
  readonly #fetcher: Fetcher;
  #isWokenUp = false;

  constructor(environment: ClientEnvironment, overrides: Overrides) {
    const settings = resolveConsumerSettings(overrides);
    const session = new Session(environment, settings);
    const subscription = new Subscription(settings['exclude.internal.topics']);
    const assignment = new Assignment();
    const interest = (): string[] | 'all' =>
      subscription.isPattern
        ? 'all'
        : [
            ...new Set([
              ...subscription.topics,
              ...subscription.groupTopics,
              ...assignment.states.map(({ topic }) => topic),
            ]),
          ];
    const view = new ClusterView(session, interest, settings['allow.auto.create.topics']);
    this.#context = { session, view, subscription, assignment, loop: new PollLoop(session) };
    this.#group = settings['group.id'] ? new Group(this.#context) : undefined;
    this.#positions = new Positions(this.#context, this.#group?.coordinator);
    this.#fetcher = new Fetcher(this.#context, this.#positions);
    view.changed.listen(() => this.#onMetadata());
  }

  /** As they apply, after the rules that span settings. */
  get settings(): ConsumerSettings {
    return this.#context.session.settings;
  }

  /** Replaces the subscription. The consumer joins its group at the next poll. */
  subscribe(topics: Wanted, listener: RebalanceListener = {}): void {
    const { subscription, assignment, view } = this.#grouped('subscribe').context;
    if (!subscription.isActive && assignment.states.length > 0) throw mixedModesError();
    if (Array.isArray(topics) && (topics.length === 0 || topics.some((topic: string) => topic.trim() === '')))
      throw new ClientError(
        'ILLEGAL_ARGUMENT',
        'A subscription needs at least one topic, and each needs a name.',
      );
    subscription.set(topics);
    subscription.listener = listener;
    subscription.matchAgainst(view.topics);
    view.refreshNow();
  }

  /** Reads these partitions, outside any group's rebalances. */
  assign(partitions: readonly TopicPartition[]): void {
    const { subscription, assignment, view } = this.#open();
    if (subscription.isActive) throw mixedModesError();
    this.#group?.autoCommit?.commitIfDue('assign');
    assignment.replace(partitions);
    if (partitions.some((partition) => !view.partition(partition))) view.refreshNow();
  }

  assignment(): TopicPartition[] {
    return this.#context.assignment.partitions;
  }

  /** Returns as soon as there are records. An empty poll lets at least a millisecond pass. */
  *poll(timeoutMs: number): Task<ConsumerRecord[]> {
    const { session, view, subscription, assignment, loop } = this.#open();
    if (!subscription.isActive && assignment.states.length === 0)
      throw new ClientError(
        'ILLEGAL_STATE',
        'The consumer has neither a subscription nor assigned partitions.',
      );
    const deadlineMs = session.process.nowMs() + Math.max(1, timeoutMs);
    loop.notePoll();
    while (!this.#isWokenUp && !session.closed) {
      loop.throwPending();
      if (view.refusal) throw view.refusal;
      const mayHandOver = this.#group ? yield* this.#group.poll() : true;
      loop.throwPending();
      const records = mayHandOver ? this.#takeRecords() : [];
      const remainingMs = deadlineMs - session.process.nowMs();
      if (records.length > 0 || remainingMs <= 0) return records;
      yield* loop.idle(Math.ceil(remainingMs));
    }
    this.#isWokenUp = false;
    return [];
  }

  /** Makes the poll that is waiting, or else the next one, return no records. */
  wakeup(): void {
    this.#isWokenUp = true;
    this.#context.loop.wake();
  }

  /** Waits and retries. Without offsets it commits all that poll has returned, processed or not. */
  *commitSync(offsets?: readonly PartitionOffset[]): Task {
    const { commits } = this.#grouped('commit').group;
    const timeoutMs = this.settings['default.api.timeout.ms'];
    commits.runCallbacks();
    try {
      yield* commits.sync(this.#toCommit(offsets), 'sync', timeoutMs);
      yield* commits.awaitPending(timeoutMs);
    } finally {
      commits.runCallbacks();
    }
  }

  /** Returns at once and does not retry. The callback runs inside a later call to this consumer. */
  commitAsync(offsets?: readonly PartitionOffset[], callback?: CommitCallback): void {
    const { commits } = this.#grouped('commit').group;
    commits.runCallbacks();
    commits.async(this.#toCommit(offsets), 'async', callback);
  }

  /** Java has no such call. It lets a learner move the interval without a rebalance. */
  changeAutoCommitInterval(intervalMs: number): void {
    this.#group?.autoCommit?.changeInterval(intervalMs);
  }

  /** Partitions with no committed offset are left out. */
  committed(partitions: readonly TopicPartition[]): Task<PartitionOffset[]> {
    const { group, context } = this.#grouped('fetch committed offsets');
    const attempt = (): Task<PartitionOffset[]> =>
      fetchOffsets(group.coordinator, this.settings['group.id'], partitions, true);
    return context.session.retrying(
      'Fetching the committed offsets',
      this.settings['default.api.timeout.ms'],
      attempt,
    );
  }

  groupMetadata(): GroupMetadata {
    return this.#grouped('take part in a transaction').group.commits.committer;
  }

  seek({ offset, leaderEpoch = NO_EPOCH, ...partition }: PartitionOffset): void {
    checkOffset(offset);
    this.#positions.move(this.#open().assignment.get(partition), { offset, leaderEpoch }, 'seek');
    this.#context.loop.wake();
  }

  /** Takes effect at the next poll. */
  seekToBeginning(partitions = this.assignment()): void {
    this.#change(partitions, (state) => state.requestReset({ to: 'earliest', cause: 'seek' }));
  }

  seekToEnd(partitions = this.assignment()): void {
    this.#change(partitions, (state) => state.requestReset({ to: 'latest', cause: 'seek' }));
  }

  /** Poll returns nothing from them, but keeps the consumer in its group. Revoking a partition ends its pause. */
  pause(partitions = this.assignment()): void {
    this.#change(partitions, (state) => (state.isPaused = true));
  }

  resume(partitions = this.assignment()): void {
    this.#change(partitions, (state) => (state.isPaused = false));
  }

  /** With auto commit, this commits all that poll has returned, even if the application failed halfway. */
  *close(timeoutMs = CLOSE_TIMEOUT_MS): Task {
    const { session, loop } = this.#context;
    if (session.closed) return;
    yield* this.#group?.leave(timeoutMs) ?? [];
    session.close();
    loop.throwPending();
  }

  #takeRecords(): ConsumerRecord[] {
    this.#positions.update();
    const records = this.#fetcher.collect();
    // Never with records in hand, whose positions have moved already.
    if (records.length === 0) this.#context.assignment.states.forEach(throwErrorOf);
    this.#fetcher.send();
    return records;
  }

  #onMetadata(): void {
    const { view, subscription, loop } = this.#context;
    subscription.matchAgainst(view.topics);
    for (const [name, { errorCode }] of view.topics)
      if (errorCode === ErrorCode.INVALID_TOPIC_EXCEPTION)
        loop.fail(brokerError(errorCode, `Looking up the topic "${name}"`));
    loop.wake();
  }

  #toCommit(
    offsets = positionsOf(this.#context.assignment.states) as readonly PartitionOffset[],
  ): readonly PartitionOffset[] {
    for (const { offset } of offsets) checkOffset(offset);
    return offsets;
  }

  #change(partitions: readonly TopicPartition[], change: (state: AssignedPartition) => void): void {
    const { assignment, loop } = this.#open();
    partitions.map((partition) => assignment.get(partition)).forEach(change);
    loop.wake();
  }

  #open(): ConsumerContext {
    if (this.#context.session.closed) throw new ClientError('ILLEGAL_STATE', 'The consumer has been closed.');
    return this.#context;
  }

  #grouped(action: string): { context: ConsumerContext; group: Group } {
    if (!this.#group) throw new ClientError('INVALID_GROUP_ID', `A consumer needs a group.id to ${action}.`);
    return { context: this.#open(), group: this.#group };
  }
}

function throwErrorOf(state: AssignedPartition): void {
  const { error } = state;
  state.error = undefined;
  if (error) throw error;
}

function checkOffset(offset: number): void {
  if (!Number.isSafeInteger(offset) || offset < 0)
    throw new ClientError(
      'ILLEGAL_ARGUMENT',
      `Invalid offset ${offset}: it must be a whole number from 0 up.`,
    );
}

function mixedModesError(): ClientError {
  return new ClientError('ILLEGAL_STATE', 'A consumer either subscribes or assigns.');
}
