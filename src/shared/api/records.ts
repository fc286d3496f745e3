import { z } from 'zod';
import { MAX_PARTITIONS } from '../cluster/admin-commands.ts';
import type {
  BatchPage,
  StoredBatchView,
  IndexEntry,
  OddOffset,
  OffsetWalk,
  ReplicaLog,
  SegmentPage,
} from '../log-files.ts';
import {
  offsetSchema as offset,
  partitionSchema as partition,
  recordFilterSchema,
  partitionRangeSchema,
  topicNameSchema as topic,
  type RecordCount,
  type RecordPage,
  type RecordView,
  type SearchStep,
} from '../records.ts';
import type { Overrides } from '../settings/setting.ts';
import { limit, nothing, skip } from './parameters.ts';

/** A page of a whole topic reads from each of its partitions. */
export const MAX_MERGED_PARTITIONS = 200;

/** With it, all that this broker's replica holds. Without, the leader's log up to the high watermark. */
const brokerId = z.int().min(0).optional();
const offsets = z.array(offset).max(MAX_MERGED_PARTITIONS);
const replica = { topic, partition, brokerId };

export const RECORD_PARAMETERS = {
  browseRecords: z.strictObject({
    topic,
    /** Without it, all partitions. */
    partition: partition.optional(),
    brokerId,
    /** `latest` gives the last page. An offset outside the log moves to its nearer end. */
    from: z
      .union([
        offset,
        z.enum(['earliest', 'latest']),
        z.strictObject({ timestampMs: z.int().min(0) }),
        z.strictObject({ after: offsets }),
        z.strictObject({ before: offsets }),
      ])
      .default('earliest'),
    markers: z.boolean().default(false),
    limit,
  }),
  /** Null where the log has no record at the offset. `raw` leaves Kafka's own formats undecoded. */
  readRecord: z.strictObject({
    ...replica,
    offset,
    whole: z.boolean().default(false),
    raw: z.boolean().default(false),
  }),
  /** One step. Ask again with what remains, until nothing does; to cancel, stop asking. */
  searchRecords: z.strictObject({
    topic,
    brokerId,
    /** Without them, the whole topic as it is now. */
    ranges: z.array(partitionRangeSchema).max(MAX_PARTITIONS).optional(),
    filter: recordFilterSchema,
    limit,
  }),
  /** A count for each item: of a whole topic, or of a range in one partition. */
  countRecords: z.strictObject({
    of: z.array(z.union([partitionRangeSchema.extend({ topic }), z.strictObject({ topic })])).max(1000),
  }),
  describeReplicas: z.strictObject({ topic, partition }),
  /** Among these offsets, on each replica. */
  listOddOffsets: z.strictObject({ topic, partition, offsets }),
  listSegments: z.strictObject({ ...replica, skip, limit }),
  /** From the batch that holds the offset, to the end of its segment at most. */
  listBatches: z.strictObject({ ...replica, offset, limit }),
  /** `segment` is its base offset. */
  listIndexEntries: z.strictObject({
    ...replica,
    segment: offset,
    index: z.enum(['offset', 'time']),
    skip,
    limit,
  }),
  walkToOffset: z.strictObject({ ...replica, offset }),
  /** What each topic setting is on this cluster, where that is not Kafka's default. */
  describeTopicDefaults: nothing,
};

export interface RecordResults {
  browseRecords: RecordPage;
  readRecord: { record: RecordView; batch: StoredBatchView } | null;
  searchRecords: SearchStep;
  countRecords: RecordCount[];
  describeReplicas: ReplicaLog[];
  listOddOffsets: OddOffset[];
  listSegments: SegmentPage;
  listBatches: BatchPage;
  listIndexEntries: IndexEntry[];
  walkToOffset: OffsetWalk;
  describeTopicDefaults: Overrides;
}
