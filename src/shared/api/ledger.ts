import { z } from 'zod';
import { wholeNumberSchema } from '../cluster/spec.ts';
import { VERDICTS, type Finding, type FindingRecord } from '../ledger/findings.ts';
import type { Journey, RecentRecord } from '../ledger/journey.ts';
import { limit, skip } from './parameters.ts';

export const LEDGER_PARAMETERS = {
  /** Oldest first. */
  listFindings: z.strictObject({ verdict: z.enum(VERDICTS).optional() }),
  listFindingRecords: z.strictObject({ findingId: z.int(), skip, limit }),
  /** Newest first. */
  listRecentRecords: z.strictObject({ topic: z.string().optional(), limit }),
  getJourney: z.strictObject({
    topic: z.string(),
    topicId: z.string().optional(),
    partition: wholeNumberSchema('A partition', 0),
    offset: wholeNumberSchema('An offset', 0, Number.MAX_SAFE_INTEGER),
    leaderEpoch: z.int().optional(),
  }),
};

export interface LedgerResults {
  listFindings: Finding[];
  listFindingRecords: FindingRecord[];
  listRecentRecords: RecentRecord[];
  getJourney: Journey;
}
