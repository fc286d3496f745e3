import { z } from 'zod';
import { codeSchema, type PartitionerPreview } from '../actors/producer.ts';
import { payloadSchema, topicNameSchema } from '../records.ts';

export const PRODUCER_PARAMETERS = {
  /** Code that does not load fails the call. A failure for one key is reported beside that key. */
  previewPartitioner: z.strictObject({
    /** Null previews Kafka's own partitioner. */
    code: codeSchema.nullable(),
    /** The producer's, which choose among the built-in partitioners. */
    settings: z.record(z.string(), z.string()).default({}),
    topic: topicNameSchema,
    /** Stands in for the topic's own count, so that the topic need not exist. */
    partitionCount: z.int().min(1).max(10_000).optional(),
    keys: z.array(payloadSchema).max(1000),
    value: payloadSchema.default(''),
  }),
};

export interface ProducerResults {
  previewPartitioner: PartitionerPreview;
}
