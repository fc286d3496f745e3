import { z } from 'zod';
import type { TimelineEntry } from '../state.ts';
import type { MessageDescription } from '../traffic.ts';
import { limit, nothing } from './parameters.ts';

export const STAGE_PARAMETERS = {
  /** The requests that a fault can catch, and the errors that it can answer with. */
  listTrapChoices: nothing,
  /** The newest entries that came after `afterId`, oldest first. */
  listEvents: z.strictObject({ afterId: z.int().min(0).default(0), limit }),
  /** Null once it has arrived. */
  describeMessage: z.strictObject({ messageId: z.int().min(1) }),
};

export interface StageResults {
  listTrapChoices: { apis: string[]; errors: { code: number; name: string; retriable: boolean }[] };
  listEvents: TimelineEntry[];
  describeMessage: MessageDescription | null;
}
