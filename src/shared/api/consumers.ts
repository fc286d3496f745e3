import { z } from 'zod';
import type { LowLevelEntry } from '../actors/low-level.ts';
import type { SinkRow } from '../actors/sink.ts';
import { limit, skip } from './parameters.ts';

const page = z.strictObject({ group: z.string(), skip, limit });

export const CONSUMER_PARAMETERS = {
  /** What a sink holds now, the last written first. */
  listSinkRows: page,
  /** Newest first, with those that were replaced or ignored. */
  listSinkWrites: page,
  /** The latest steps of a low-level consumer, newest first. */
  listLowLevelSteps: z.strictObject({ name: z.string() }),
};

export interface ConsumerResults {
  listSinkRows: SinkRow[];
  listSinkWrites: SinkRow[];
  listLowLevelSteps: LowLevelEntry[];
}
