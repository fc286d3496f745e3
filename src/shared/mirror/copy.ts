import { z } from 'zod';
import { topicNameSchema } from '../records.ts';
import type { Omission } from './omissions.ts';

export const copyOptionsShape = {
  topics: z.array(topicNameSchema).min(1, 'Choose a topic.'),
  /** The offsets of the groups that read those topics. */
  groups: z.boolean().default(true),
  /** Otherwise a topic that has records on the target is left out. */
  append: z.boolean().default(false),
};

export type CopyOptions = z.output<z.ZodObject<typeof copyOptionsShape>>;

export interface CopiedTopic {
  name: string;
  /** `fill`: the target has it already, with no records. */
  action: 'create' | 'fill' | 'append';
  partitionCount: number;
  replicationFactor: number;
  /** In a preview, the span of offsets, which is more where records were compacted away or aborted. */
  records: number;
}

/** What a copy would do, or has done. */
export interface CopyReport {
  topics: CopiedTopic[];
  groups: string[];
  leftOut: Omission[];
}
