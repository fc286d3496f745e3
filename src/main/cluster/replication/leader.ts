import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { ACKS_ALL } from '../../protocol/messages/produce.ts';
import { isControl, producerIdOf } from '../../protocol/records/batch.ts';
import { until } from '../../runtime/signal.ts';
import type { Task } from '../../runtime/task.ts';
import type { Appended, Log } from '../../storage/log/log.ts';
import type { AppendOrigin } from '../../storage/log/producer-state.ts';
import { errorCodeOf } from '../requests/handler.ts';
import type { FetchPosition } from './apis.ts';
import { FollowerProgress, type FollowerLink } from './follower-progress.ts';
import type { ReplicationHost } from './host.ts';
import { InSyncSet } from './in-sync-set.ts';
import type { IsrProposals } from './isr-proposals.ts';
import type { Replica } from './replica.ts';

/**
 * One unbroken spell of leadership, during which the log only grows.
 * It ends when the metadata says so: a leader that is cut off goes on believing that it leads.
 */
export class Leader {
  readonly replica: Replica;
  readonly log: Log;
  readonly isr: InSyncSet;
  readonly followers = new Map<number, FollowerProgress>();
  /** By producer id, the checks with its coordinator that writes wait for. A marker voids them (KIP-890). */
  readonly verifications = new Map<number, Set<symbol>>();
  readonly #host: ReplicationHost;
  #epoch = -1;
  #epochStartOffset = 0;

  constructor(replica: Replica, proposals: IsrProposals) {
    this.replica = replica;
    this.log = replica.log;
    this.#host = replica.host;
    this.isr = new InSyncSet(replica, proposals, () => this.#onIsrChanged());
  }

  get epoch(): number {
    return this.#epoch;
  }

  get resigned(): boolean {
    return this.replica.leader !== this;
  }

  get isUnderMinIsr(): boolean {
    return this.isr.committed.length < this.#minIsr;
  }

  /** Until then, an earlier leader may have shown clients a higher high watermark (KIP-207). */
  get highWatermarkIsCurrent(): boolean {
    return this.log.highWatermark >= this.#epochStartOffset;
  }

  /** Follows the replica's state, after any change of it or of its topic's settings. */
  update(): void {
    const { state } = this.replica;
    this.isr.accept(state);
    if (state.leaderEpoch !== this.#epoch) this.#beginEpoch(state.leaderEpoch);
    for (const id of this.followers.keys()) if (!state.replicas.includes(id)) this.followers.delete(id);
    for (const id of state.replicas) {
      if (id === this.#host.id || this.followers.has(id)) continue;
      const lastCaughtUpMs = state.isr.includes(id) ? this.#host.process.nowMs() : -Infinity;
      this.followers.set(id, new FollowerProgress(lastCaughtUpMs));
    }
    this.#onIsrChanged();
  }

  append(batch: Buffer, { origin, acks }: { origin: AppendOrigin; acks: number }): Appended {
    if (this.resigned) throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    if (acks === ACKS_ALL && this.isUnderMinIsr) throw new KafkaError(ErrorCode.NOT_ENOUGH_REPLICAS);
    const appended = this.log.appendAsLeader(batch, this.#epoch, origin);
    if (appended.repeat) return appended;
    if (isControl(batch)) this.verifications.delete(producerIdOf(batch));
    for (const follower of this.followers.values()) follower.onLeaderAppend(appended.startOffset);
    this.#advanceHighWatermark();
    return appended;
  }

  /** Waits for the flush that `flush.messages` asks for, if it asks for one, and returns an error code. */
  *flushed(): Task<number> {
    try {
      if (this.log.flushDue) yield* this.log.flush();
      return ErrorCode.NONE;
    } catch (error) {
      return errorCodeOf(error);
    }
  }

  /** Waits as acks=all does, and returns an error code. No error undoes the append. */
  *committed(endOffset: number, timeoutMs: number): Task<number> {
    const flushErrorCode = yield* this.flushed();
    if (flushErrorCode !== ErrorCode.NONE) return flushErrorCode;
    const settled = (): boolean => this.resigned || this.log.highWatermark >= endOffset;
    const inTime = yield* until(this.#host.process, [this.replica.changed], settled, timeoutMs);
    if (!inTime) return ErrorCode.REQUEST_TIMED_OUT;
    if (this.resigned) return ErrorCode.NOT_LEADER_OR_FOLLOWER;
    if (this.isr.maximal.length < this.#minIsr) return ErrorCode.NOT_ENOUGH_REPLICAS_AFTER_APPEND;
    return ErrorCode.NONE;
  }

  /** A fetch at an offset is the follower's word that it holds everything before it. */
  onFollowerFetch(brokerId: number, brokerEpoch: number, position: FetchPosition, link: FollowerLink): void {
    const follower = this.followers.get(brokerId);
    if (!follower || brokerEpoch < follower.brokerEpoch)
      throw new KafkaError(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    if (follower.logStartOffset !== position.logStartOffset)
      this.replica.changed.notifySoon(this.#host.process);
    follower.link = link;
    follower.brokerEpoch = brokerEpoch;
    follower.logStartOffset = position.logStartOffset;
    follower.onFetch(position.fetchOffset, this.log.logEndOffset, this.#host.process.nowMs());

    const hasAllCommitted = position.fetchOffset >= Math.max(this.log.highWatermark, this.#epochStartOffset);
    if (hasAllCommitted && !this.isr.committed.includes(brokerId) && this.#mayJoinIsr(brokerId, follower)) {
      this.isr.proposeJoining({ brokerId, brokerEpoch });
    }
    this.#advanceHighWatermark();
  }

  evictLaggards(): void {
    const inSync = this.isr.committed.filter((id) => {
      const follower = this.followers.get(id);
      return !follower || this.#isCaughtUp(follower);
    });
    if (inSync.length < this.isr.committed.length) this.isr.proposeShrinkingTo(inSync);
  }

  /** Has every follower's fetch look at this partition again. */
  touchFollowers(urgent: boolean): void {
    for (const follower of this.followers.values()) follower.link?.touch(urgent);
  }

  #beginEpoch(leaderEpoch: number): void {
    const { log } = this;
    this.touchFollowers(true);
    this.followers.clear();
    this.#epoch = leaderEpoch;
    // Recorded before any write, so that followers and consumers can find where the last epoch ended.
    // After the whole cluster is reopened, the epoch is one that the log already has.
    log.epochs.assign(leaderEpoch, log.logEndOffset);
    this.#epochStartOffset = log.epochs.entries.at(-1)?.startOffset ?? log.logEndOffset;
    const { logStartOffset, logEndOffset } = log;
    const epochs = log.epochs.entries;
    const replica = this.replica.ref;
    this.#host.emit({ type: 'leadership-taken', replica, leaderEpoch, epochs, logStartOffset, logEndOffset });
  }

  #onIsrChanged(): void {
    if (this.resigned) return;
    this.touchFollowers(false);
    this.#advanceHighWatermark();
  }

  #advanceHighWatermark(): void {
    // Frozen under min ISR, which is what makes eligible leader replicas safe (KIP-966).
    if (this.isUnderMinIsr) return;
    let highWatermark = this.log.logEndOffset;
    for (const [id, follower] of this.followers) {
      if (follower.logEndOffset >= highWatermark) continue;
      // Waiting for an outsider that is close lets it join; under load it would otherwise never arrive.
      const awaited =
        this.isr.maximal.includes(id) || (this.#isCaughtUp(follower) && this.#mayJoinIsr(id, follower));
      if (awaited) highWatermark = follower.logEndOffset;
    }
    if (highWatermark <= this.log.highWatermark) return;
    this.log.highWatermark = highWatermark;
    const replica = this.replica.ref;
    this.#host.emit({ type: 'high-watermark-advanced', replica, leaderEpoch: this.#epoch, highWatermark });
    this.touchFollowers(false);
    this.replica.changed.notifySoon(this.#host.process);
  }

  get #minIsr(): number {
    return this.#host.configs.minInsyncReplicas(this.log.topic, this.replica.state);
  }

  #isCaughtUp(follower: FollowerProgress): boolean {
    const maxLagMs = this.#host.configs.broker['replica.lag.time.max.ms'];
    return follower.isCaughtUp(this.log.logEndOffset, this.#host.process.nowMs(), maxLagMs);
  }

  #mayJoinIsr(brokerId: number, follower: FollowerProgress): boolean {
    const broker = this.#host.metadata.brokers.get(brokerId);
    const active = broker?.epoch === follower.brokerEpoch && !broker.fenced && !broker.inControlledShutdown;
    return active && !this.replica.state.damagedReplicas.includes(brokerId);
  }
}
