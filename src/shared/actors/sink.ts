import { z } from 'zod';
import type { Payload } from '../records.ts';

/** How an application writes a record to its group's sink. */
export const SINK_WRITES = [
  'append',
  /** Replaces the row that has the record's key. A record with no key is appended. */
  'upsert',
  /** Stores the row and its offset at once, unless the offset is stored already, and resumes from there. */
  'store-offset',
] as const;

/** A sink counts every write, and keeps this many of the newest. */
export const MAX_SINK_WRITES = 100_000;

const group = z.string().trim().min(1, "Name the sink's group.");

export const sinkCommandSchema = z.discriminatedUnion('type', [
  /** Refuses writes until `sink.up`. It can first take `afterWrites` more, and come back after `forWrites`. */
  z.strictObject({
    type: z.literal('sink.down'),
    group,
    afterWrites: z.int().min(0).default(0),
    forWrites: z.int().min(1).optional(),
  }),
  z.strictObject({ type: z.literal('sink.up'), group }),
  /** Empties a group's sink, and with it the ledger's findings about what that group processed. */
  z.strictObject({ type: z.literal('sink.clear'), group }),
]);

export type SinkWrite = (typeof SINK_WRITES)[number];
export type SinkCommand = z.output<typeof sinkCommandSchema>;

/** One write to a group's sink. */
export interface SinkRow {
  /** Writes are numbered from 1. */
  id: number;
  consumer: string;
  topic: string;
  partition: number;
  offset: number;
  key: Payload | null;
  value: Payload | null;
  processedAtMs: number;
  /** `updated` replaced the row of its key. `ignored` was behind the stored offset, and left no row. */
  effect: 'inserted' | 'updated' | 'ignored';
  /** The group had processed this record before. */
  repeat: boolean;
}

export interface SinkStatus {
  group: string;
  /** Since it was last cleared, as are the other counts. Refused writes are not among them. */
  writeCount: number;
  rowCount: number;
  /** Repeats that added a row. */
  repeatCount: number;
  /** Repeats that added none. */
  absorbedCount: number;
  /** Writes that failed because it was down. */
  refusedCount: number;
  isDown: boolean;
  /** The writes that it will take before it goes down, if that is planned. */
  downAfterWrites: number | null;
  /** The next offset of each partition, as stored with the rows. */
  offsets: { topic: string; partition: number; offset: number }[];
}
