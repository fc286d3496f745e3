import type { EpochStart, OffsetRange } from './events/cluster.ts';
import type { TransactionFate } from './records.ts';

/** One replica's log: as it is or, if its broker is down, as it last was. */
export interface ReplicaLog {
  brokerId: number;
  epochs: readonly EpochStart[];
  logStartOffset: number;
  lastStableOffset: number;
  highWatermark: number;
  logEndOffset: number;
  /** A power cut takes what lies from here on. */
  flushedOffset: number;
  /** From here on it holds records of another history than the leader's. */
  divergesAt: number | null;
}

/** An offset that holds no record that every consumer gets. `gap`: compaction or a power cut has taken it. */
export interface OddOffset {
  brokerId: number;
  offset: number;
  kind: 'gap' | 'marker' | 'aborted';
}

export interface SegmentView extends OffsetRange {
  /** Without its extension, which is all that its three files differ in. */
  name: string;
  sizeBytes: number;
  maxTimestampMs: number;
  offsetEntries: number;
  timeEntries: number;
}

export interface SegmentPage {
  brokerId: number;
  folder: string;
  total: number;
  segments: SegmentView[];
}

export interface StoredBatchView {
  baseOffset: number;
  lastOffset: number;
  recordCount: number;
  sizeBytes: number;
  leaderEpoch: number;
  maxTimestampMs: number;
  /** -1, as are its epoch and the sequences, without idempotence. */
  producerId: number;
  producerEpoch: number;
  baseSequence: number;
  lastSequence: number;
  codec: string;
  fate?: TransactionFate;
  marker?: 'commit' | 'abort' | 'other';
}

export interface BatchPage {
  batches: (StoredBatchView & { position: number })[];
  /** Where the next page starts, unless the segment ends here. */
  nextOffset: number | null;
}

export interface IndexEntry {
  /** The last offset of a batch. The file has it relative to the segment's base. */
  offset: number;
  /** That batch's position in the offset index; the largest timestamp up to it in the time index. */
  value: number;
}

/** One step of a binary search among the items from `low` up to, but not including, `high`. */
export interface Probe {
  low: number;
  high: number;
  index: number;
  /** Of the item at `index`. */
  offset: number;
  /** That is at most the offset sought, so the search goes on above it. */
  passed: boolean;
}

/** What a fetch from the disk does to find an offset. */
export interface OffsetWalk {
  offset: number;
  segmentCount: number;
  segmentProbes: Probe[];
  segment: SegmentView;
  indexProbes: Probe[];
  /** Where the scan starts. Null: no entry is low enough, so at the start of the file. */
  entry: IndexEntry | null;
  /** The headers read, of which the last is of the batch that is served. Of a long scan, the first few and the last. */
  scanned: { position: number; baseOffset: number; lastOffset: number; sizeBytes: number }[];
  scannedCount: number;
}
