import { z } from 'zod';
import { partitionSchema, topicNameSchema, type RecordPage } from '../records.ts';
import type { Overrides } from '../settings/setting.ts';
import { limit, nothing } from './parameters.ts';

export const RECORD_PARAMETERS = {
  browseRecords: z.strictObject({
    topic: topicNameSchema,
    partition: partitionSchema,
    /** `latest` gives the last page. An offset outside the log moves to its nearer end. */
    from: z.union([z.int().min(0), z.enum(['earliest', 'latest'])]).default('earliest'),
    limit,
  }),
  /** What each topic setting is on this cluster, where that is not Kafka's default. */
  describeTopicDefaults: nothing,
};

export interface RecordResults {
  browseRecords: RecordPage;
  describeTopicDefaults: Overrides;
}
