import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { baseOffsetOf } from '../../protocol/records/batch.ts';
import type { EpochEnd } from '../../storage/log/leader-epochs.ts';
import type { FetchedPartition, FetchPosition } from './apis.ts';
import type { Replica } from './replica.ts';

/** Before KIP-101, a new follower trusted its log up to its own high watermark, and no further. */
export function beginFollowing(replica: Replica): void {
  if (replica.host.configs.historic) replica.truncateTo(replica.log.highWatermark, 'historic-high-watermark');
}

export function fetchPosition({ host, log, state }: Replica): FetchPosition {
  return {
    topicId: log.topicId,
    partition: log.partition,
    leaderEpoch: state.leaderEpoch,
    fetchOffset: log.logEndOffset,
    lastFetchedEpoch: host.configs.historic ? -1 : (log.epochs.latestEpoch ?? -1),
    logStartOffset: log.logStartOffset,
  };
}

/** Applies the leader's answer to a follower's log. Throws KafkaError if the follower should try again later. */
export function applyFetched(replica: Replica, fetched: FetchedPartition): void {
  const { host, log } = replica;
  if (fetched.errorCode === ErrorCode.OFFSET_OUT_OF_RANGE) return returnToRange(replica, fetched);
  if (fetched.errorCode !== ErrorCode.NONE) throw new KafkaError(fetched.errorCode);
  if (fetched.diverging) return cutDivergence(replica, fetched.diverging);

  const [first] = fetched.records;
  if (first) {
    // Only historic truncation leaves a log that ends in the middle of one of the leader's batches.
    const overlaps = baseOffsetOf(first) < log.logEndOffset && log.logStartOffset < log.logEndOffset;
    if (overlaps) return replica.truncateTo(baseOffsetOf(first), 'diverged');
    const startOffset = log.logEndOffset;
    log.appendAsFollower(fetched.records);
    host.emit({
      type: 'records-replicated',
      replica: replica.ref,
      leaderId: replica.state.leader,
      leaderEpoch: log.epochs.latestEpoch ?? -1,
      startOffset,
      endOffset: log.logEndOffset,
    });
  }
  log.highWatermark = Math.min(fetched.highWatermark, log.logEndOffset);
  const logStartOffset = Math.min(fetched.logStartOffset, log.highWatermark);
  if (logStartOffset > log.logStartOffset) log.advanceStart(logStartOffset);
  replica.changed.notifySoon(host.process);
}

/** KIP-279: the leader's epoch may be unknown here, so it can take several rounds to reach common ground. */
function cutDivergence(replica: Replica, leaders: EpochEnd): void {
  const ours = replica.log.endOffsetForEpoch(leaders.leaderEpoch) ?? leaders;
  const sameEpoch = ours.leaderEpoch === leaders.leaderEpoch;
  replica.truncateTo(sameEpoch ? Math.min(ours.endOffset, leaders.endOffset) : ours.endOffset, 'diverged');
}

function returnToRange(replica: Replica, leaders: FetchedPartition): void {
  const { log } = replica;
  if (log.logEndOffset > leaders.logEndOffset) replica.truncateTo(leaders.logEndOffset, 'diverged');
  else if (log.logEndOffset < leaders.logStartOffset) log.restartAt(leaders.logStartOffset);
  else throw new KafkaError(leaders.errorCode);
}
