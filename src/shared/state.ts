import type { ConsumerStatus, SinkStatus } from './actors/consumer.ts';
import type { ProducerStatus } from './actors/producer.ts';
import type { GroupStatus } from './cluster/groups.ts';
import type { ClusterStatus } from './cluster/status.ts';
import type { LedgerCounters, Stake } from './ledger/findings.ts';
import type { Failure } from './outcome.ts';

/** Offsets between a group's commit and the high watermark. `committed` is null before its first commit. */
export interface PartitionLag {
  topic: string;
  partition: number;
  committed: number | null;
  highWatermark: number;
  lag: number;
  /** Empty unless a new member would start from the commit. */
  stakes: Stake[];
}

export interface TimelineEntry {
  id: number;
  atMs: number;
  tone: 'normal' | 'good' | 'bad';
  text: string;
}

export interface WorldState {
  cluster: ClusterStatus;
  groups: (GroupStatus & { lag: PartitionLag[] })[];
  producers: ProducerStatus[];
  consumers: ConsumerStatus[];
  sinks: SinkStatus[];
  ledger: LedgerCounters;
  /** The id of the newest timeline entry, or 0. */
  lastEventId: number;
}

/** Pushed whole, whenever it may have changed, a few times a second at most. */
export type WorkbenchState =
  | { phase: 'empty' }
  | { phase: 'opening' }
  | { phase: 'failed'; failure: Failure }
  | ({ phase: 'open' } & WorldState);
