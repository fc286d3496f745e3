import type { GroupStatus } from '../cluster/groups.ts';
import type { Stake } from '../ledger/findings.ts';
import type { TopicPartition } from '../topic-partition.ts';
import type { RebalanceTotals } from './rebalances.ts';

export interface PartitionLag extends TopicPartition {
  /** Null before the group's first commit, when the lag counts from the start of the log. */
  committed: number | null;
  highWatermark: number;
  /** The records after the commit: no markers, none aborted, none compacted away or deleted. */
  lag: number;
  /** False while a long log is still being counted, or cannot be read. */
  isExact: boolean;
  /** Offsets behind an open transaction, which are not in the lag yet. */
  unstableOffsets: number;
  /** The high watermark less the commit, which is what Kafka's tool prints. */
  offsetLag: number;
  /** Empty unless a new member would start from the commit. */
  stakes: Stake[];
}

export interface WatchedGroup extends GroupStatus {
  /** Members of a stable group that were given no partition. */
  idleMembers: number;
  lag: PartitionLag[];
  totalLag: number;
  /** The highest total that was sampled. */
  peakLag: number;
  rebalances: RebalanceTotals;
}

/** A group's lag over all its partitions. */
export interface LagSample {
  atMs: number;
  lag: number;
}
