import type { ReplicaStatus } from '../../../shared/cluster/status.ts';
import type { ReplicaRef, ReplicationEvent } from '../../../shared/events/cluster.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { Signal } from '../../runtime/signal.ts';
import type { EpochEnd } from '../../storage/log/leader-epochs.ts';
import type { Log } from '../../storage/log/log.ts';
import type { PartitionState } from '../../storage/metadata-records.ts';
import type { ReplicationHost } from './host.ts';
import type { Leader } from './leader.ts';

export const READ_COMMITTED = 1;

type TruncationReason = (ReplicationEvent & { type: 'log-truncated' })['reason'];

/** One broker's copy of a partition, in whichever role. */
export class Replica {
  readonly host: ReplicationHost;
  readonly ref: ReplicaRef;
  readonly log: Log;
  /** For requests that wait: the high watermark moved, or the role changed. */
  readonly changed = new Signal();
  state: PartitionState;
  leader: Leader | undefined;

  constructor(host: ReplicationHost, log: Log, state: PartitionState) {
    this.host = host;
    this.ref = { brokerId: host.id, topic: log.topic, topicId: log.topicId, partition: log.partition };
    this.log = log;
    this.state = state;
  }

  /** Fences a caller whose view of the leadership is not ours (KIP-320). -1 skips the check. */
  checkLeaderEpoch(leaderEpoch: number): void {
    if (leaderEpoch < 0 || leaderEpoch === this.state.leaderEpoch) return;
    const stale = leaderEpoch < this.state.leaderEpoch;
    throw new KafkaError(stale ? ErrorCode.FENCED_LEADER_EPOCH : ErrorCode.UNKNOWN_LEADER_EPOCH);
  }

  /** Checks that a reader can go on from where it is; if its history is not ours, says where they part. */
  divergence(fetchOffset: number, lastFetchedEpoch: number): EpochEnd | undefined {
    const { log } = this;
    if (fetchOffset >= log.logStartOffset) {
      const end = lastFetchedEpoch < 0 ? undefined : log.endOffsetForEpoch(lastFetchedEpoch);
      if (end && (end.leaderEpoch < lastFetchedEpoch || end.endOffset < fetchOffset)) return end;
      if (fetchOffset <= log.logEndOffset && (end || lastFetchedEpoch < 0)) return undefined;
    }
    throw new KafkaError(ErrorCode.OFFSET_OUT_OF_RANGE);
  }

  /** The leader epoch in which the record at an offset was written, or will be. */
  epochAt(offset: number): number {
    return this.log.epochs.entries.findLast(({ startOffset }) => startOffset <= offset)?.epoch ?? -1;
  }

  /** Where a consumer's view of the log ends. */
  visibleEnd(isolationLevel: number): number {
    return isolationLevel === READ_COMMITTED ? this.log.lastStableOffset : this.log.highWatermark;
  }

  truncateTo(offset: number, reason: TruncationReason): void {
    const endOffset = this.log.logEndOffset;
    this.log.truncateTo(offset);
    const startOffset = this.log.logEndOffset;
    if (startOffset < endOffset) {
      this.host.emit({ type: 'log-truncated', replica: this.ref, reason, startOffset, endOffset });
    }
  }

  status(): ReplicaStatus {
    const { logStartOffset, logEndOffset, highWatermark, sizeBytes, damage } = this.log;
    return {
      brokerId: this.host.id,
      role: damage ? 'offline' : this.leader ? 'leader' : 'follower',
      leaderEpoch: this.state.leaderEpoch,
      logStartOffset,
      logEndOffset,
      highWatermark,
      sizeBytes,
      ...(damage && { damage }),
    };
  }
}
