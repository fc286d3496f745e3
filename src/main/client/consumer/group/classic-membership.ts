import { ErrorCode } from '../../../protocol/errors.ts';
import { CONSUMER_PROTOCOL_TYPE } from '../../../protocol/consumer-protocol.ts';
import { Heartbeat } from '../../../protocol/messages/heartbeat.ts';
import { JoinGroup } from '../../../protocol/messages/join-group.ts';
import { LeaveGroup } from '../../../protocol/messages/leave-group.ts';
import { SyncGroup } from '../../../protocol/messages/sync-group.ts';
import { start, type Task } from '../../../runtime/task.ts';
import { check, ClientError, expected, hasCode } from '../../errors.ts';
import type { Coordinator } from '../../network/coordinator.ts';
import { without, type TopicPartition } from '../../../../shared/topic-partition.ts';
import type { ConsumerContext } from '../context.ts';
import type { GroupMetadata } from '../record.ts';
import { ClassicLeader } from './classic-leader.ts';
import { decodeAssignment, encodeSubscription } from './classic-protocol.ts';
import type { Handover } from './handover.ts';
import { Heartbeats } from './heartbeats.ts';
import { evictedError, sayGoodbye, type LeaveReason, type Membership } from './membership.ts';

const NO_GENERATION = -1;
/** The coordinator holds a join for up to the rebalance timeout, so the request must outlast that. */
const JOIN_GRACE_MS = 5_000;

/** JoinGroup and SyncGroup: all members meet, and one of them assigns. */
export class ClassicMembership implements Membership {
  readonly #context: ConsumerContext;
  readonly #coordinator: Coordinator;
  readonly #heartbeats: Heartbeats;
  readonly #leader: ClassicLeader;
  readonly #isCooperative: boolean;
  #memberId = '';
  #generation = NO_GENERATION;
  /** `prepared`: what had to be given up has been, and the next poll sends the join. */
  #phase: 'settled' | 'prepared' | 'joining' = 'settled';
  /** Identifies the join that is under way, which leaving disowns. */
  #join: Task | undefined;
  #retryAtMs = 0;
  /** Another process has this instance id. Reading on would repeat its work, and rejoining would fence it. */
  #fenced: ClientError | undefined;
  #rejoinReason: string | undefined;
  #joinedTopics: readonly string[] | undefined;
  /** What SyncGroup brought, until poll takes it on. */
  #received: TopicPartition[] | undefined;
  #last = { previous: [] as readonly TopicPartition[], generation: NO_GENERATION };

  constructor(context: ConsumerContext, coordinator: Coordinator) {
    this.#context = context;
    this.#coordinator = coordinator;
    this.#leader = new ClassicLeader(context);
    this.#isCooperative = context.session.settings['partition.assignment.strategy'].every(
      (name) => name === 'cooperative-sticky',
    );
    this.#heartbeats = new Heartbeats(context, {
      beat: () => this.#beat(),
      onPollTimeout: () => start(this.leave('poll-timeout', context.session.settings['request.timeout.ms'])),
    });
  }

  get metadata(): GroupMetadata {
    const { 'group.id': groupId, 'group.instance.id': instanceId } = this.#context.session.settings;
    return {
      groupId,
      generation: this.#generation,
      memberId: this.#memberId,
      instanceId: instanceId || null,
    };
  }

  *advance(handover: Handover): Task {
    const { session, loop } = this.#context;
    if (this.#fenced) throw this.#fenced;
    if (this.#generation === NO_GENERATION) yield* handover.loseAll();
    if (this.#received) yield* this.#takeOn(this.#received, handover);
    if (this.#phase === 'settled') yield* this.#prepare(handover);
    if (this.#phase !== 'prepared') return;
    if (this.#retryAtMs > session.process.nowMs()) return loop.wakeBy(this.#retryAtMs);
    this.#startJoin();
  }

  checkCommit(): void {
    if (this.#phase !== 'settled') throw rebalancingError();
    if (this.#generation === NO_GENERATION) throw evictedError();
  }

  onCommitRefused(error: ClientError, committer: GroupMetadata): ClientError {
    if (committer.generation !== this.#generation || this.#phase !== 'settled')
      return this.#generation === NO_GENERATION ? evictedError() : rebalancingError();
    this.#heed(error);
    return error.code === 'REBALANCE_IN_PROGRESS' ? rebalancingError() : evictedError();
  }

  /** A static member leaves silently, and keeps its partitions until its session ends (KIP-345). */
  *leave(reason: LeaveReason, timeoutMs: number): Task {
    const { groupId, memberId, instanceId } = this.metadata;
    const wasJoining = this.#phase === 'joining';
    this.#join = undefined;
    this.#phase = 'settled';
    this.#forgetGeneration(reason === 'poll-timeout' ? 'poll came too late' : undefined);
    this.#memberId = '';
    // The goodbye must not wait behind a join that the coordinator is holding.
    if (wasJoining) this.#coordinator.disconnect();
    if (memberId === '') return;
    this.#context.session.emit({ type: 'group-left', reason });
    if (instanceId !== null) return;
    const request = { groupId, members: [{ memberId, reason }] };
    yield* sayGoodbye(this.#context, timeoutMs, () =>
      this.#coordinator.call(LeaveGroup, request, (response) => check(response, 'Leaving the group')),
    );
  }

  #reasonToJoin(): string | undefined {
    if (this.#rejoinReason) return this.#rejoinReason;
    if (this.#generation === NO_GENERATION) return 'the consumer subscribed';
    if (this.#joinedTopics !== this.#context.subscription.topics) return 'the subscription changed';
    return this.#leader.isOutdated ? 'the partitions changed' : undefined;
  }

  /** An eager member gives up everything before it rejoins. A cooperative one keeps reading (KIP-429). */
  *#prepare(handover: Handover): Task {
    const { session, subscription, assignment } = this.#context;
    const reason = this.#reasonToJoin();
    if (!reason || !handover.settle()) return;
    this.#rejoinReason = reason;
    session.emit({ type: 'rebalance-started', reason });
    yield* handover.revoke(
      assignment.partitions.filter(
        ({ topic }) => !this.#isCooperative || !subscription.topics.includes(topic),
      ),
    );
    this.#phase = 'prepared';
  }

  #startJoin(): void {
    const { session, loop } = this.#context;
    const join: Task = this.#joinAndSync(() => this.#join === join);
    this.#join = join;
    this.#phase = 'joining';
    this.#heartbeats.stop();
    start(join, loop.wake, (thrown) => {
      const error = expected(thrown);
      if (this.#join !== join) return;
      this.#phase = 'prepared';
      const isExpected = error.code === 'MEMBER_ID_REQUIRED' || this.#heed(error);
      this.#retryAtMs = isExpected ? 0 : session.process.nowMs() + session.backoffMs(1);
      if (isExpected || error.retriable) loop.wake();
      else loop.fail(error);
    });
  }

  *#joinAndSync(isCurrent: () => boolean): Task {
    const { session, subscription, assignment } = this.#context;
    const { settings } = session;
    const { groupId, memberId, instanceId: groupInstanceId } = this.metadata;
    const holdings = { owned: assignment.partitions, ...this.#last };
    this.#joinedTopics = subscription.topics;
    const request = {
      groupId,
      memberId,
      groupInstanceId,
      sessionTimeoutMs: settings['session.timeout.ms'],
      rebalanceTimeoutMs: settings['max.poll.interval.ms'],
      protocolType: CONSUMER_PROTOCOL_TYPE,
      protocols: settings['partition.assignment.strategy'].map((name) => ({
        name,
        metadata: encodeSubscription(name, subscription.topics, holdings, settings['client.rack']),
      })),
      reason: this.#rejoinReason ?? null,
    };
    const timeoutMs = Math.max(settings['request.timeout.ms'], request.rebalanceTimeoutMs + JOIN_GRACE_MS);
    const joined = yield* this.#coordinator.call(
      JoinGroup,
      request,
      (response) => {
        if (response.errorCode === ErrorCode.MEMBER_ID_REQUIRED && isCurrent())
          this.#memberId = response.memberId;
        check(response, `Joining the group ${groupId}`);
        return response;
      },
      timeoutMs,
    );
    if (!isCurrent()) return;

    const { generationId, protocolName } = joined;
    this.#memberId = joined.memberId;
    this.#generation = generationId;
    if (joined.leader !== joined.memberId) this.#leader.resign();
    const assignments = joined.leader === joined.memberId ? yield* this.#leader.assign(joined) : [];
    const sync = {
      groupId,
      generationId,
      memberId: joined.memberId,
      groupInstanceId,
      protocolType: CONSUMER_PROTOCOL_TYPE,
      protocolName,
      assignments,
    };
    const received = yield* this.#coordinator.call(SyncGroup, sync, (response) => {
      check(response, `Syncing with the group ${groupId}`);
      return decodeAssignment(response.assignment);
    });
    if (!isCurrent()) return;

    this.#received = received;
    this.#phase = 'settled';
    this.#rejoinReason = undefined;
    this.#heartbeats.beatIn(settings['heartbeat.interval.ms']);
    session.emit({ type: 'group-joined', memberId: this.#memberId, generation: generationId });
  }

  *#takeOn(received: readonly TopicPartition[], handover: Handover): Task {
    const { assignment, subscription } = this.#context;
    const partitions = received.filter(({ topic }) => subscription.topics.includes(topic));
    this.#received = undefined;
    this.#last = { previous: partitions, generation: this.#generation };
    const revoked = without(assignment.partitions, partitions);
    yield* handover.revoke(revoked);
    if (revoked.length > 0) this.#rejoinReason ??= 'partitions were given up for another member';
    yield* handover.assign(partitions);
  }

  *#beat(): Task<number> {
    const { settings } = this.#context.session;
    const { groupId, generation, memberId, instanceId } = this.metadata;
    const request = { groupId, generationId: generation, memberId, groupInstanceId: instanceId };
    // A coordinator that is silent for a whole session is looked up afresh.
    const timeoutMs = Math.min(settings['request.timeout.ms'], settings['session.timeout.ms']);
    try {
      yield* this.#coordinator.call(
        Heartbeat,
        request,
        (response) => check(response, 'The heartbeat'),
        timeoutMs,
      );
    } catch (error) {
      const isStale = generation !== this.#generation || this.#phase === 'joining';
      if (!isStale && !this.#heed(expected(error))) throw error;
    }
    return settings['heartbeat.interval.ms'];
  }

  /** Acts on an error that is the group's way of calling for a rejoin, and says whether it was one. */
  #heed(error: ClientError): boolean {
    if (error.code === 'FENCED_INSTANCE_ID') this.#fenced = error;
    if (error.code === 'UNKNOWN_MEMBER_ID') this.#memberId = '';
    if (hasCode(error, 'UNKNOWN_MEMBER_ID', 'ILLEGAL_GENERATION'))
      this.#forgetGeneration('the group went on without this member');
    else if (error.code === 'REBALANCE_IN_PROGRESS') this.#rejoinReason ??= 'the group is rebalancing';
    else return false;
    this.#context.loop.wake();
    return true;
  }

  #forgetGeneration(rejoinReason: string | undefined): void {
    this.#generation = NO_GENERATION;
    this.#received = undefined;
    this.#rejoinReason = rejoinReason;
    this.#heartbeats.stop();
    this.#leader.resign();
  }
}

function rebalancingError(): ClientError {
  return new ClientError(
    'REBALANCE_IN_PROGRESS',
    'The commit failed because the group is rebalancing. Poll, then commit again.',
  );
}
