import { z } from 'zod';
import { actorNameSchema } from '../actors/name.ts';
import type { PipelinePreview, PipelineView } from '../actors/pipeline.ts';
import { producerSchema, streamSchema, type SavedFunction } from '../actors/producer.ts';
import { payloadSchema, recordInputSchema } from '../records.ts';
import { nothing } from './parameters.ts';

export const MAX_SAMPLE_KEYS = 1000;
export const MAX_PREVIEW_PARTITIONS = 10_000;

const partitionCountSchema = z.int().min(1).max(MAX_PREVIEW_PARTITIONS);

export const PRODUCER_PARAMETERS = {
  /** Runs a fresh copy of the code. A failure for one key is in its row. */
  previewPipeline: z.strictObject({
    producer: producerSchema.omit({ name: true }),
    /** The samples, and one more for no key. */
    keys: z.array(payloadSchema).max(MAX_SAMPLE_KEYS + 1),
    value: payloadSchema.default(''),
    headers: recordInputSchema.shape.headers,
    /** Stands in for the topic's own count, so that the topic need not exist. */
    partitionCount: partitionCountSchema.optional(),
    addedPartitions: partitionCountSchema.optional(),
  }),
  /** The first records of a stream like this one. Its random draws will differ. */
  previewStream: z.strictObject({ stream: streamSchema, count: z.int().min(1).max(MAX_SAMPLE_KEYS) }),
  describePipeline: z.strictObject({ name: actorNameSchema }),
  listFunctions: nothing,
};

export interface ProducerResults {
  previewPipeline: PipelinePreview;
  /** A long value is cut. `sizeBytes` and `isJson` are of the whole. */
  previewStream: { key: string | null; value: string | null; sizeBytes: number; isJson: boolean }[];
  describePipeline: PipelineView;
  listFunctions: SavedFunction[];
}
