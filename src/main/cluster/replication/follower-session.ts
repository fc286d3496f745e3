import type { RequestOf } from '../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { Signal, until } from '../../runtime/signal.ts';
import type { Task } from '../../runtime/task.ts';
import type { EpochEnd } from '../../storage/log/leader-epochs.ts';
import { errorCodeOf } from '../requests/handler.ts';
import type { FetchedPartition, FetchPosition, ReplicaFetch } from './apis.ts';
import { FetchBudget } from './fetch-budget.ts';
import type { FollowerLink } from './follower-progress.ts';
import type { ReplicationHost } from './host.ts';
import type { Leader } from './leader.ts';
import type { Replicas } from './replicas.ts';

type Request = RequestOf<typeof ReplicaFetch>;

/** One partition of a session. */
class Subscription implements FollowerLink {
  readonly leader: Leader;
  readonly #session: FollowerSession;
  position: FetchPosition;
  sentHighWatermark = -1;

  constructor(session: FollowerSession, leader: Leader, position: FetchPosition) {
    this.#session = session;
    this.leader = leader;
    this.position = position;
  }

  get lastFetchMs(): number {
    return this.#session.lastFetchMs;
  }

  touch(urgent: boolean): void {
    this.#session.touch(this, urgent);
  }

  /** Throws unless the position still belongs to the leader's present epoch. */
  checkLeadership(): void {
    if (this.leader.resigned) throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    this.leader.replica.checkLeaderEpoch(this.position.leaderEpoch);
  }
}

/** The leader's side of one follower broker's fetches. Its work follows the partitions that have news. */
export class FollowerSession {
  readonly connectionId: number;
  lastFetchMs = -Infinity;
  readonly #host: ReplicationHost;
  readonly #replicas: Replicas;
  readonly #subscriptions = new Map<Leader, Subscription>();
  /** In the order in which they are served, so that a full response starves none. */
  #touched = new Set<Subscription>();
  readonly #woken = new Signal();
  #urgent = false;

  constructor(host: ReplicationHost, replicas: Replicas, connectionId: number) {
    this.#host = host;
    this.#replicas = replicas;
    this.connectionId = connectionId;
  }

  touch(subscription: Subscription, urgent: boolean): void {
    if (this.#subscriptions.get(subscription.leader) !== subscription) return;
    this.#touched.add(subscription);
    if (urgent) this.wake();
  }

  wake(): void {
    this.#urgent = true;
    this.#woken.notifySoon(this.#host.process);
  }

  *fetch(request: Request): Task<FetchedPartition[]> {
    const answers: FetchedPartition[] = [];
    this.lastFetchMs = this.#host.process.nowMs();
    for (const { topicId, partition } of request.forgotten) {
      const leader = this.#replicas.get(topicId, partition)?.leader;
      if (leader) this.#drop(leader);
    }
    for (const position of request.positions) this.#subscribe(position, answers);
    for (const subscription of this.#touched) this.#credit(subscription, request, answers);
    if (answers.length === 0)
      yield* until(this.#host.process, [this.#woken], () => this.#urgent, request.maxWaitMs);

    this.#urgent = false;
    const budget = new FetchBudget(request.maxBytes);
    // The copy lives on, so that the set that changes with every fetch is never an old one.
    const due = this.#touched;
    this.#touched = new Set(due);
    for (const subscription of due) {
      try {
        yield* this.#serve(subscription, request, budget, answers);
      } catch (error) {
        this.#refuse(subscription, answers, errorCodeOf(error));
      }
    }
    if (this.#host.metadata.brokers.get(request.brokerId)?.rack !== this.#host.rack) {
      this.#host.crossRackBytes.toFollowers += budget.usedBytes;
    }
    return answers;
  }

  #subscribe(position: FetchPosition, answers: FetchedPartition[]): void {
    const leader = this.#replicas.get(position.topicId, position.partition)?.leader;
    if (!leader) {
      answers.push(answer(position, undefined, ErrorCode.NOT_LEADER_OR_FOLLOWER));
      return;
    }
    const subscription = this.#subscriptions.get(leader) ?? new Subscription(this, leader, position);
    subscription.position = position;
    this.#subscriptions.set(leader, subscription);
    this.#touched.add(subscription);
  }

  /** Tells the leader how far the follower is, unless the follower's log has left the leader's history. */
  #credit(subscription: Subscription, { brokerId, brokerEpoch }: Request, answers: FetchedPartition[]): void {
    const { leader, position } = subscription;
    try {
      subscription.checkLeadership();
      const diverging = leader.replica.divergence(position.fetchOffset, position.lastFetchedEpoch);
      if (diverging) return this.#refuse(subscription, answers, ErrorCode.NONE, diverging);
      leader.onFollowerFetch(brokerId, brokerEpoch, position, subscription);
      if (position.fetchOffset < leader.log.logEndOffset) this.#urgent = true;
    } catch (error) {
      this.#refuse(subscription, answers, errorCodeOf(error));
    }
  }

  *#serve(
    subscription: Subscription,
    request: Request,
    budget: FetchBudget,
    answers: FetchedPartition[],
  ): Task {
    const { leader, position } = subscription;
    const { log } = leader;
    subscription.checkLeadership();
    const { fetchOffset, logStartOffset } = position;
    const { chunks } = yield* budget.read(log, fetchOffset, log.logEndOffset, request.partitionMaxBytes);
    // A cold read takes time, in which this log may have become a follower's and been cut.
    subscription.checkLeadership();

    const hasRecords = chunks.length > 0;
    const boundsMoved =
      subscription.sentHighWatermark !== log.highWatermark || logStartOffset < log.logStartOffset;
    if (hasRecords || boundsMoved) {
      answers.push(answer(position, leader, ErrorCode.NONE, chunks));
      subscription.sentHighWatermark = log.highWatermark;
    }
    // A follower outside the ISR stays in view, since any of its fetches may be the one that admits it.
    const settled = fetchOffset >= log.logEndOffset && leader.isr.committed.includes(request.brokerId);
    if (settled || hasRecords) this.#touched.delete(subscription);
    // To the back of the line.
    if (hasRecords) this.#touched.add(subscription);
  }

  /** The partition leaves the session until the follower names it again. */
  #refuse(
    { leader, position }: Subscription,
    answers: FetchedPartition[],
    errorCode: number,
    diverging?: EpochEnd,
  ): void {
    this.#drop(leader);
    answers.push({ ...answer(position, leader, errorCode), diverging });
  }

  #drop(leader: Leader): void {
    const subscription = this.#subscriptions.get(leader);
    if (subscription) this.#touched.delete(subscription);
    this.#subscriptions.delete(leader);
  }
}

function answer(
  position: FetchPosition,
  leader: Leader | undefined,
  errorCode: number,
  records: Buffer[] = [],
): FetchedPartition {
  const { highWatermark = -1, logStartOffset = -1, logEndOffset = -1 } = leader?.log ?? {};
  return { position, errorCode, highWatermark, logStartOffset, logEndOffset, records };
}
