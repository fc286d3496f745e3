import type { OffsetRange, PartitionRef } from './cluster.ts';

export type RollReason = 'size' | 'time' | 'index-full' | 'offset-overflow' | 'retention';
/** `log-start`: the segments lay wholly below an offset that DeleteRecords or the leader had named. */
export type DeletionReason = 'retention-time' | 'retention-size' | 'log-start';

/** What happened to one log. A `file` or `folder` is a path inside the cluster's data folder. */
export type LogEvent =
  | { type: 'segment-rolled'; baseOffset: number; reason: RollReason }
  | ({ type: 'segments-deleted'; reason: DeletionReason; segments: number; sizeBytes: number } & OffsetRange)
  /** DeleteRecords, or a follower in step with its leader, put these offsets out of reach. */
  | ({ type: 'log-start-advanced' } & OffsetRange)
  /** Compaction rewrote the segments that hold this range. */
  | ({
      type: 'log-cleaned';
      bytesBefore: number;
      bytesAfter: number;
      removedRecords: number;
      /** The offsets that it removed, in order. */
      removed: readonly OffsetRange[];
      /** Those of them that were the last word on their key: whoever reads later misses the deletion. */
      expiredTombstones: readonly OffsetRange[];
      /** False if there were too many ranges to list. The last of a list then spans all the rest. */
      exact: boolean;
    } & OffsetRange)
  /** After an unclean stop, these offsets were checked and their index entries written anew. */
  | ({ type: 'log-recovered'; sizeBytes: number } & OffsetRange)
  /** With no bytes cut, the file ended between two batches, but before the last that had been flushed. */
  | { type: 'torn-tail-cut'; file: string; position: number; cutBytes: number; logEndOffset: number }
  /** `file` is the segment whose indexes were missing or wrong, or the log's list of leader epochs. */
  | { type: 'index-rebuilt'; file: string }
  | { type: 'log-damaged'; damage: string }
  /** The log had records at a clean stop, and no segment at the next start. Its topic id is unknown. */
  | { type: 'log-missing'; folder: string }
  | { type: 'log-set-aside' | 'log-folder-renamed' | 'log-folder-removed'; folder: string };

export type StorageEvent = LogEvent & { partition: PartitionRef };
