import { z } from 'zod';
import { topicNameSchema } from '../records.ts';
import type { TopicPartition } from '../topic-partition.ts';

const group = z.string().min(1, 'A group needs a name.');

/** A time leads to the first record at or after it, or else to the end of the log. */
const resetGoalSchema = z.union([
  z.enum(['earliest', 'latest']),
  z.strictObject({ offset: z.int().min(0) }),
  /** From the committed offset; negative is back. */
  z.strictObject({ shift: z.int() }),
  z.strictObject({ timeMs: z.int().min(0) }),
  z.strictObject({ agoMs: z.int().min(0) }),
]);

export const resetSchema = z.strictObject({
  group,
  /** Without it, every partition that the group has an offset for. */
  topic: topicNameSchema.optional(),
  /** Of that topic. Without them, all. */
  partitions: z.array(z.int().min(0)).min(1).optional(),
  to: resetGoalSchema,
});

/** Both are refused while the group has members. */
export const groupCommandSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('group.reset'), ...resetSchema.shape }),
  z.strictObject({ type: z.literal('group.delete'), group }),
]);

export type GroupCommand = z.output<typeof groupCommandSchema>;
export type Reset = z.output<typeof resetSchema>;
export type ResetGoal = Reset['to'];

export interface ResetRow extends TopicPartition {
  committed: number | null;
  /** What was asked for. It differs from `offset` if it lies outside the log. */
  wanted: number;
  offset: number;
  endOffset: number;
}
