import type { RequestDraftOf, ResponseOf } from '../../../protocol/api.ts';
import { ConsumerGroupHeartbeat } from '../../../protocol/messages/consumer-group-heartbeat.ts';
import { start, type Task } from '../../../runtime/task.ts';
import { check, ClientError, hasCode } from '../../errors.ts';
import type { Coordinator } from '../../network/coordinator.ts';
import { flatten, partitionKey, without } from '../../../../shared/topic-partition.ts';
import type { ConsumerContext } from '../context.ts';
import type { GroupMetadata } from '../record.ts';
import type { Handover } from './handover.ts';
import { Heartbeats } from './heartbeats.ts';
import { evictedError, sayGoodbye, type LeaveReason, type Membership } from './membership.ts';

type Request = RequestDraftOf<typeof ConsumerGroupHeartbeat>;
type Response = ResponseOf<typeof ConsumerGroupHeartbeat>;
type PartitionsById = NonNullable<Response['assignment']>['topicPartitions'];

const JOINING_EPOCH = 0;
const LEAVING_EPOCH = -1;
/** A static member that will be back, and whose partitions are kept for it. */
const PAUSING_EPOCH = -2;

/** The consumer protocol (KIP-848): the broker assigns, and each member converges by itself through heartbeats. */
export class ConsumerMembership implements Membership {
  readonly #context: ConsumerContext;
  readonly #coordinator: Coordinator;
  readonly #heartbeats: Heartbeats;
  readonly #memberId: string;
  #epoch = JOINING_EPOCH;
  /** Rises whenever the member drops out, so that a late answer is known for stale. */
  #life = 0;
  #sentTopics: readonly string[] | undefined;
  /** What the broker wants this member to have, and what the member has confirmed. */
  #target: PartitionsById | undefined;
  #owned: PartitionsById | undefined;

  constructor(context: ConsumerContext, coordinator: Coordinator) {
    this.#context = context;
    this.#coordinator = coordinator;
    this.#memberId = context.session.random.uuid();
    this.#heartbeats = new Heartbeats(context, {
      beat: () => this.#beat(),
      onPollTimeout: () => start(this.leave('poll-timeout', context.session.settings['request.timeout.ms'])),
    });
  }

  get metadata(): GroupMetadata {
    const { 'group.id': groupId, 'group.instance.id': instanceId } = this.#context.session.settings;
    const generation = this.#epoch === JOINING_EPOCH ? -1 : this.#epoch;
    return { groupId, generation, memberId: this.#memberId, instanceId: instanceId || null };
  }

  *advance(handover: Handover): Task {
    const { session, subscription } = this.#context;
    if (!this.#heartbeats.isRunning) {
      this.#dropOut();
      yield* handover.loseAll();
      session.emit({ type: 'rebalance-started', reason: 'the consumer is joining' });
    }
    if (this.#sentTopics !== subscription.topics) this.#heartbeats.beatIn(0);
    this.#sentTopics = subscription.topics;
    yield* this.#reconcile(handover);
  }

  checkCommit(): void {
    if (this.#epoch === JOINING_EPOCH) throw evictedError();
  }

  onCommitRefused(error: ClientError, committer: GroupMetadata): ClientError {
    // A heartbeat that was ahead of the commit raised the epoch.
    const isOvertaken = error.code === 'STALE_MEMBER_EPOCH' && this.#epoch > committer.generation;
    return isOvertaken ? new ClientError(error.code, error.message, true) : evictedError();
  }

  *leave(reason: LeaveReason, timeoutMs: number): Task {
    if (!this.#heartbeats.isRunning) return;
    const { groupId, memberId, instanceId } = this.metadata;
    this.#dropOut();
    this.#context.session.emit({ type: 'group-left', reason });
    const life = this.#life;
    const request = {
      groupId,
      memberId,
      instanceId,
      memberEpoch: instanceId === null ? LEAVING_EPOCH : PAUSING_EPOCH,
    };
    const send = (): Task<unknown> => this.#send(request);
    const hasRejoined = (): boolean => this.#life !== life;
    yield* sayGoodbye(this.#context, timeoutMs, function* () {
      // The member id outlives the membership, so a late retry would throw out the next one.
      if (!hasRejoined()) yield* send();
    });
  }

  /** Gives up first and confirms by heartbeat. Only then does the broker hand those partitions on. */
  *#reconcile(handover: Handover): Task {
    const { view, assignment } = this.#context;
    if (!this.#target || this.#target === this.#owned) return;
    const names = new Map(view.topics.entries().map(([name, { topicId }]) => [topicId, name]));
    const known = this.#target.filter(({ topicId }) => names.has(topicId));
    const target = known.length === this.#target.length ? this.#target : known;
    if (target !== this.#target) view.requestRefresh();
    if (this.#owned && isSame(target, this.#owned)) return;

    const life = this.#life;
    const partitions = flatten(
      target.map(({ topicId, partitions }) => ({ topic: names.get(topicId) ?? '', partitions })),
    );
    const revoked = without(assignment.partitions, partitions);
    if (revoked.length > 0 && !handover.settle()) return;
    yield* handover.revoke(revoked);
    if (life === this.#life) yield* handover.assign(partitions);
    if (life !== this.#life) return;
    this.#owned = target;
    this.#heartbeats.beatIn(0);
  }

  *#beat(): Task<number> {
    const { session, subscription, loop } = this.#context;
    const { groupId, memberId, instanceId } = this.metadata;
    const life = this.#life;
    try {
      const response = yield* this.#send({
        groupId,
        memberId,
        instanceId,
        memberEpoch: this.#epoch,
        rackId: session.settings['client.rack'] || null,
        rebalanceTimeoutMs: session.settings['max.poll.interval.ms'],
        subscribedTopicNames: subscription.topics,
        serverAssignor: session.settings['group.remote.assignor'] || null,
        topicPartitions: this.#owned ?? [],
      });
      if (life === this.#life) this.#receive(response);
      return response.heartbeatIntervalMs;
    } catch (error) {
      if (!hasCode(error, 'FENCED_MEMBER_EPOCH', 'UNKNOWN_MEMBER_ID')) throw error;
      if (life === this.#life) this.#dropOut();
      loop.wake();
      return 0;
    }
  }

  #receive({ memberEpoch, assignment }: Response): void {
    const { session, loop } = this.#context;
    if (memberEpoch !== this.#epoch)
      session.emit({ type: 'group-joined', memberId: this.#memberId, generation: memberEpoch });
    this.#epoch = memberEpoch;
    if (!assignment || (this.#target && isSame(assignment.topicPartitions, this.#target))) return;
    this.#target = assignment.topicPartitions;
    loop.wake();
  }

  #send(request: Request): Task<Response> {
    return this.#coordinator.call(ConsumerGroupHeartbeat, request, (response) => {
      check(response, 'The heartbeat');
      return response;
    });
  }

  /** The next poll gives up the partitions as lost, and joins afresh. */
  #dropOut(): void {
    this.#life++;
    this.#epoch = JOINING_EPOCH;
    this.#target = this.#owned = this.#sentTopics = undefined;
    this.#heartbeats.stop();
  }
}

function isSame(a: PartitionsById, b: PartitionsById): boolean {
  const spell = (topics: PartitionsById): string =>
    topics
      .flatMap(({ topicId, partitions }) => partitions.map((partition) => partitionKey(topicId, partition)))
      .sort()
      .join();
  return spell(a) === spell(b);
}
