import type { EpochEnd } from '../../storage/log/leader-epochs.ts';
import type { BrokerLife, PartitionId } from '../controller/apis.ts';
import { internalApi } from '../internal-api.ts';

/** Where a follower's log stands. */
export interface FetchPosition extends PartitionId {
  readonly leaderEpoch: number;
  readonly fetchOffset: number;
  /** The epoch of its log's end, or -1 to skip the check for divergence. */
  readonly lastFetchedEpoch: number;
  readonly logStartOffset: number;
}

export interface FetchedPartition {
  /** The position that this answers. */
  readonly position: FetchPosition;
  readonly errorCode: number;
  readonly highWatermark: number;
  readonly logStartOffset: number;
  readonly logEndOffset: number;
  /** In place of records: the logs agree at most up to here (KIP-595). */
  readonly diverging?: EpochEnd | undefined;
  readonly records: readonly Buffer[];
}

/**
 * A follower's Fetch. It is incremental, as in a fetch session (KIP-227), with the connection as the session:
 * after a `full` request both sides name only the partitions that have news, so idle ones cost nothing.
 */
export const ReplicaFetch = internalApi<
  BrokerLife & {
    full: boolean;
    positions: readonly FetchPosition[];
    forgotten: readonly PartitionId[];
    maxWaitMs: number;
    maxBytes: number;
    partitionMaxBytes: number;
  },
  { errorCode: number; partitions: readonly FetchedPartition[] }
>('ReplicaFetch', (_, errorCode) => ({ errorCode, partitions: [] }));
