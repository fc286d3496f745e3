import { z } from 'zod';
import type { TimelineEntry } from '../state.ts';
import type { MessageDescription } from '../traffic.ts';
import { limit, nothing } from './parameters.ts';

export const STAGE_PARAMETERS = {
  /** The requests that a fault can catch. */
  listRequestNames: nothing,
  /** The newest entries that came after `afterId`, oldest first. */
  listEvents: z.strictObject({ afterId: z.int().min(0).default(0), limit }),
  /** Null once it has arrived. */
  describeMessage: z.strictObject({ messageId: z.int().min(1) }),
};

export interface StageResults {
  listRequestNames: string[];
  listEvents: TimelineEntry[];
  describeMessage: MessageDescription | null;
}
