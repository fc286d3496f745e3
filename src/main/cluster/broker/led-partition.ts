import { ErrorCode } from '../../protocol/errors.ts';
import { ACKS_ALL } from '../../protocol/messages/produce.ts';
import { splitBatches } from '../../protocol/records/batch.ts';
import type { LedPartition } from '../coordination/host.ts';
import type { Leader } from '../replication/leader.ts';
import { errorCodeOf } from '../requests/handler.ts';

const REPLAY_BYTES = 1024 * 1024;

/** A leader as a coordinator sees it. */
export function ledPartition(leader: Leader): LedPartition {
  const { log } = leader;
  return {
    partition: log.partition,
    leaderEpoch: leader.epoch,
    get highWatermark() {
      return log.highWatermark;
    },
    append: (batch) => leader.append(batch, { origin: 'coordinator', acks: ACKS_ALL }).endOffset,
    committed: (endOffset, timeoutMs) => leader.committed(endOffset, timeoutMs),

    *replay(visit) {
      try {
        for (let offset = log.logStartOffset; offset < log.logEndOffset;) {
          const options = { maxBytes: REPLAY_BYTES, endOffset: log.logEndOffset, minOneBatch: true };
          const { chunks, nextOffset } = yield* log.read(offset, options);
          if (leader.resigned) return ErrorCode.NOT_LEADER_OR_FOLLOWER;
          if (chunks.length === 0) break;
          for (const batch of chunks.flatMap(splitBatches)) visit(batch);
          offset = nextOffset;
        }
        return ErrorCode.NONE;
      } catch (error) {
        return errorCodeOf(error);
      }
    },
  };
}
