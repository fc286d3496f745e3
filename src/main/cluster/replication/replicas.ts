import { UserError } from '../../../shared/user-error.ts';
import type { RequestOf } from '../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { Task } from '../../runtime/task.ts';
import { NO_LEADER, type PartitionState } from '../../storage/metadata-records.ts';
import type { PartitionId } from '../controller/apis.ts';
import type { Topic } from '../metadata/image.ts';
import type { FetchedPartition, ReplicaFetch } from './apis.ts';
import { Fetcher } from './fetcher.ts';
import { beginFollowing } from './follow.ts';
import { FollowerSession } from './follower-session.ts';
import type { ReplicationHost } from './host.ts';
import { IsrProposals } from './isr-proposals.ts';
import { Leader } from './leader.ts';
import { Replica } from './replica.ts';

/** The replicas on one broker, each kept in the role that the broker's view of the metadata gives it. */
export class Replicas implements Iterable<Replica> {
  readonly #host: ReplicationHost;
  readonly #onLeadershipChanged: (replica: Replica) => void;
  readonly #byTopicId = new Map<string, Map<number, Replica>>();
  readonly #fetchers = new Map<number, Fetcher>();
  readonly #sessions = new Map<number, FollowerSession>();
  readonly #damaged = new Set<Replica>();
  readonly #proposals: IsrProposals;
  #closed = false;

  /** `onLeadershipChanged` hears when a replica begins an epoch as leader, or stops leading. */
  constructor(host: ReplicationHost, onLeadershipChanged: (replica: Replica) => void) {
    this.#host = host;
    this.#onLeadershipChanged = onLeadershipChanged;
    this.#proposals = new IsrProposals(host);
    host.process.every(
      () => host.configs.broker['replica.lag.time.max.ms'] / 2,
      () => {
        for (const replica of this) replica.leader?.evictLaggards();
      },
    );
  }

  *[Symbol.iterator](): Iterator<Replica> {
    for (const partitions of this.#byTopicId.values()) yield* partitions.values();
  }

  get damaged(): PartitionId[] {
    return [...this.#damaged].map((replica) => replica.ref);
  }

  get(topicId: string, partition: number): Replica | undefined {
    return this.#byTopicId.get(topicId)?.get(partition);
  }

  /** The replica that a client means, or the KafkaError that tells it why there is none. */
  replicaOf(topic: string, partition: number, leaderEpoch = -1): Replica {
    const known = this.#host.metadata.topics.get(topic);
    if (!known?.partitions[partition]) throw new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION);
    const replica = this.get(known.id, partition);
    if (!replica) throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    if (replica.log.damage) throw new KafkaError(ErrorCode.KAFKA_STORAGE_ERROR);
    replica.checkLeaderEpoch(leaderEpoch);
    return replica;
  }

  leaderOf(topic: string, partition: number, leaderEpoch = -1): Leader {
    const { leader } = this.replicaOf(topic, partition, leaderEpoch);
    if (!leader) throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    return leader;
  }

  serveFollower(request: RequestOf<typeof ReplicaFetch>, connectionId: number): Task<FetchedPartition[]> {
    if (request.full)
      this.#sessions.set(request.brokerId, new FollowerSession(this.#host, this, connectionId));
    const session = this.#sessions.get(request.brokerId);
    if (session?.connectionId !== connectionId) throw new KafkaError(ErrorCode.FETCH_SESSION_ID_NOT_FOUND);
    return session.fetch(request);
  }

  /** Deletes first, since a new topic may need the folder of an old one of the same name. */
  reconcileAll(): void {
    for (const { topicId, partition } of [...this.#host.logs.logs]) {
      if (!this.#assignment(topicId, partition)) this.reconcile(topicId, partition);
    }
    for (const topic of this.#host.metadata.topics.values()) this.reconcileTopic(topic);
  }

  reconcileTopic({ id, partitions }: Topic): void {
    for (const partition of partitions.keys()) this.reconcile(id, partition);
  }

  reconcile(topicId: string, partition: number): void {
    if (this.#closed) return;
    const { logs } = this.#host;
    const assignment = this.#assignment(topicId, partition);
    const replica = this.get(topicId, partition);
    const log = logs.get(topicId, partition);
    if (!assignment) {
      if (replica) this.#discard(replica);
      if (log) logs.delete(log);
    } else if (replica) {
      this.#assume(replica, assignment.state, replica.state);
    } else {
      const { topic, state } = assignment;
      const added = new Replica(this.#host, log ?? logs.create({ topic, topicId, partition }), state);
      const partitions = this.#byTopicId.get(topicId) ?? new Map<number, Replica>();
      this.#byTopicId.set(topicId, partitions.set(partition, added));
      this.#assume(added, state, undefined);
    }
  }

  /** Starts a damaged replica again from nothing, which is safe only while another broker leads. */
  rebuild(topic: string, partition: number): void {
    const { id, logs, metadata } = this.#host;
    const replica = this.get(metadata.topics.get(topic)?.id ?? '', partition);
    if (!replica?.log.damage)
      throw new UserError(`Broker ${id} has no damaged replica of ${topic}-${partition}.`);
    const { leader, damagedReplicas } = replica.state;
    if (leader === NO_LEADER || !damagedReplicas.includes(id)) {
      throw new UserError(
        `${topic}-${partition} has no other leader to copy from, so its files were left as they are.`,
      );
    }
    const { ref, log } = replica;
    this.#discard(replica);
    const { logStartOffset: startOffset, logEndOffset: endOffset } = log;
    this.#host.emit({ type: 'log-truncated', replica: ref, reason: 'rebuild', startOffset, endOffset });
    logs.rebuild(log);
    this.reconcile(ref.topicId, partition);
  }

  /** Gives up every role for good, so that nothing more is written while the logs close. */
  close(): void {
    this.#closed = true;
    for (const replica of [...this]) this.#discard(replica);
  }

  #assignment(topicId: string, partition: number): { topic: string; state: PartitionState } | undefined {
    const topic = this.#host.metadata.topicsById.get(topicId);
    const state = topic?.partitions[partition];
    return topic && state?.replicas.includes(this.#host.id) ? { topic: topic.name, state } : undefined;
  }

  #assume(replica: Replica, state: PartitionState, previous: PartitionState | undefined): void {
    const newEpoch = state.leaderEpoch !== previous?.leaderEpoch;
    if (replica.log.damage) {
      this.#damaged.add(replica);
      this.#retire(replica);
      replica.state = state;
    } else if (state.leader === this.#host.id) {
      this.#stopFollowing(replica);
      replica.state = state;
      replica.leader ??= new Leader(replica, this.#proposals);
      replica.leader.update();
      if (newEpoch) this.#onLeadershipChanged(replica);
      // Followers can name a partition only once the fetch that they have waiting here is answered.
      if (newEpoch || String(state.replicas) !== String(previous.replicas)) {
        for (const id of state.replicas) this.#sessions.get(id)?.wake();
      }
    } else {
      if (newEpoch) this.#retire(replica);
      replica.state = state;
      if (newEpoch && state.leader !== NO_LEADER) this.#follow(replica);
    }
    if (newEpoch) replica.changed.notifySoon(this.#host.process);
  }

  #follow(replica: Replica): void {
    const { leader } = replica.state;
    const fetcher = this.#fetchers.get(leader) ?? new Fetcher(this.#host, this, leader);
    this.#fetchers.set(leader, fetcher);
    beginFollowing(replica);
    fetcher.add(replica);
  }

  #stopFollowing(replica: Replica): void {
    this.#fetchers.get(replica.state.leader)?.remove(replica);
  }

  /** Ends the replica's role, whichever it was. */
  #retire(replica: Replica): void {
    this.#stopFollowing(replica);
    replica.changed.notifySoon(this.#host.process);
    if (!replica.leader) return;
    replica.leader.touchFollowers(true);
    replica.leader = undefined;
    this.#onLeadershipChanged(replica);
  }

  #discard(replica: Replica): void {
    const { topicId, partition } = replica.ref;
    const partitions = this.#byTopicId.get(topicId);
    partitions?.delete(partition);
    if (partitions?.size === 0) this.#byTopicId.delete(topicId);
    this.#damaged.delete(replica);
    this.#retire(replica);
  }
}
