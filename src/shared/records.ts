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

export interface RecordView {
  offset: number;
  leaderEpoch: number;
  timestampMs: number;
  key: Payload | null;
  value: Payload | null;
  headers: { key: string; value: Payload | null }[];
}

export interface RecordPage {
  /** In offset order. Compaction and transaction markers leave gaps. */
  records: RecordView[];
  /** Where the next page starts. It equals `highWatermark` after the last. */
  nextOffset: number;
  logStartOffset: number;
  highWatermark: number;
}
