import { z } from 'zod';
import type { SinkRow } from '../actors/consumer.ts';
import { limit, skip } from './parameters.ts';

export const CONSUMER_PARAMETERS = {
  /** Newest first. */
  listSinkRows: z.strictObject({ group: z.string(), skip, limit }),
};

export interface ConsumerResults {
  listSinkRows: SinkRow[];
}
