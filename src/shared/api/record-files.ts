import { z } from 'zod';
import { codeSchema } from '../actors/producer.ts';
import { MAX_PARTITIONS } from '../cluster/admin-commands.ts';
import {
  recordFilterSchema,
  partitionRangeSchema,
  topicNameSchema as topic,
  type Payload,
} from '../records.ts';
import { fileSchema as file, jobIdSchema as jobId } from './files.ts';

export const EXPORT_FORMATS = ['jsonl', 'csv'] as const;
export const IMPORT_FORMATS = [...EXPORT_FORMATS, 'lines'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
export type ImportFormat = (typeof IMPORT_FORMATS)[number];

/** Kafka's, librdkafka's, and two that pay no heed to keys. */
export const PARTITIONERS = ['murmur2', 'crc32', 'round-robin', 'sticky'] as const;

export const importOptionsSchema = z.strictObject({
  topic,
  /** Without it, as the file's name says or, failing that, its first line. */
  format: z.enum(IMPORT_FORMATS).optional(),
  /** It places every record. Without it, the file's partitions hold, and Kafka's partitioner places the rest. */
  partitioner: z.union([z.enum(PARTITIONERS), z.strictObject({ code: codeSchema })]).optional(),
  ignoreTimestamps: z.boolean().default(false),
  /** Leaves out the columns or fields that are no part of a record, which are otherwise refused. */
  ignoreUnknown: z.boolean().default(false),
});

export type ImportOptions = z.output<typeof importOptionsSchema>;

export const exportOptionsSchema = z.strictObject({
  topic,
  format: z.enum(EXPORT_FORMATS).default('jsonl'),
  /** Without them, the whole topic as it is now. */
  ranges: z.array(partitionRangeSchema).max(MAX_PARTITIONS).optional(),
  filter: recordFilterSchema.optional(),
});

export type ExportOptions = z.output<typeof exportOptionsSchema>;

interface SampleRecord {
  line: number;
  key: Payload | null;
  value: Payload | null;
  /** Null where it is settled only as the record is sent. */
  partition: number | null;
}

/** What an import of a sound file does. */
export interface ImportPlan {
  format: ImportFormat;
  records: number;
  samples: SampleRecord[];
  /** Lines of text above a CSV's header, which are left out. */
  titleLines: number;
  /** The topic does not exist, and is created. */
  isNewTopic: boolean;
  /** Some records are older than the topic's retention, and it is given retention.ms=-1 for their sake. */
  liftsRetention: boolean;
  /** The file has timestamps, but the topic takes the broker's. */
  isRestamped: boolean;
}

export interface ExportResult {
  records: number;
  /** Left out, as they wait behind a transaction that has not ended. */
  unstableOffsets: number;
  /** Deleted before the export got to them. */
  deletedOffsets: number;
}

export const RECORD_FILE_PARAMETERS = {
  /** What a read_committed consumer would get, one partition after another. */
  exportRecords: exportOptionsSchema.extend({ file, jobId }),
  /** Checks the whole file against the topic, and sends nothing. */
  previewRecords: importOptionsSchema.extend({ file, jobId }),
  /** Checks likewise, and only then sends. */
  importRecords: importOptionsSchema.extend({ file, jobId }),
};

export interface RecordFileResults {
  exportRecords: ExportResult;
  previewRecords: ImportPlan;
  importRecords: ImportPlan;
}
