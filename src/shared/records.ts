import { z } from 'zod';

export const topicNameSchema = z.string().trim().min(1, 'Name a topic.').max(1000);
export const partitionSchema = z
  .int()
  .min(0)
  .max(2 ** 31 - 1);

/** Sent as UTF-8. Null is no key or a tombstone, which Kafka keeps apart from empty text. */
export const payloadSchema = z.string().nullable();

export const recordInputSchema = z.strictObject({
  key: payloadSchema.default(null),
  value: payloadSchema,
  headers: z.array(z.strictObject({ key: z.string(), value: payloadSchema })).default([]),
  /** Given, it overrules the partitioner. */
  partition: partitionSchema.optional(),
  timestampMs: z.int().min(0).optional(),
});

export type RecordInput = z.output<typeof recordInputSchema>;

export interface SendReceipt {
  topic: string;
  partition: number;
  /** -1 under acks=0, where no broker answers. */
  offset: number;
  timestampMs: number;
}

/** Bytes for display: as text if they are UTF-8. Only the start of a long one is given. */
export interface Payload {
  encoding: 'utf8' | 'base64';
  data: string;
  sizeBytes: number;
  truncated: boolean;
}

export type TransactionFate = 'open' | 'committed' | 'aborted';

export const offsetSchema = z.int().min(0);

/** From `startOffset` up to, but not including, `endOffset`. An end that is left out is the partition's own. */
export const partitionRangeSchema = z.strictObject({
  partition: partitionSchema,
  startOffset: offsetSchema.optional(),
  endOffset: offsetSchema.optional(),
});

export type PartitionRange = z.output<typeof partitionRangeSchema>;

export interface RecordCount {
  /** Below the last stable offset. Unless it is exact, each offset that is yet to be read counts as a record. */
  records: number;
  /** From there to the high watermark: held back by a transaction that has not ended. */
  unstableOffsets: number;
  /**
   * `counting`: ask again. `unreadable`: no replica is known, or its files are damaged.
   * `offsets`: of a real cluster, which is not read just to be counted.
   */
  state: 'exact' | 'counting' | 'unreadable' | 'offsets';
}

export const RECORD_FIELDS = ['key', 'value', 'headers'] as const;
export type RecordField = (typeof RECORD_FIELDS)[number];

/** Plain text, never a pattern. A header matches by its name or its value. */
export const recordFilterSchema = z.strictObject({
  text: z.string().min(1, 'Type what to search for.').max(1000),
  fields: z
    .array(z.enum(RECORD_FIELDS))
    .min(1)
    .default([...RECORD_FIELDS]),
  matchCase: z.boolean().default(false),
  /** The field must be the text, and not only hold it. */
  whole: z.boolean().default(false),
});

export type RecordFilter = z.output<typeof recordFilterSchema>;

export interface RecordView {
  partition: number;
  offset: number;
  leaderEpoch: number;
  timestampMs: number;
  key: Payload | null;
  value: Payload | null;
  /** In a list, only the first few. */
  headers: { key: string; value: Payload | null }[];
  headerCount: number;
  /** Of the transaction that it was written in. */
  fate?: TransactionFate;
  /** It is no record but a control marker, which no consumer is given. */
  marker?: 'commit' | 'abort' | 'other';
  /** Kafka's name for its format, where the key and the value are shown decoded, as JSON. */
  format?: string;
}

export interface RecordPage {
  /** Each partition's in offset order, merged by timestamp. Compaction and transaction markers leave gaps. */
  records: RecordView[];
  /** For each partition that was read: where the page starts, and where the next one does. */
  startOffsets: number[];
  endOffsets: number[];
  hasEarlier: boolean;
  hasLater: boolean;
}

/** A blink's worth of a search. */
export interface SearchStep {
  matches: RecordView[];
  /** Looked at in this step, markers aside. */
  records: number;
  /** Offsets that this step got through, and those of them that were deleted before it could. */
  offsets: number;
  deletedOffsets: number;
  /** To be given to the next step. Empty at the end. */
  remaining: Required<PartitionRange>[];
}
