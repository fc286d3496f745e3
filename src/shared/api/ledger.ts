import { z } from 'zod';
import { VERDICTS, type Finding, type FindingRecord } from '../ledger/findings.ts';
import { limit, skip } from './parameters.ts';

export const LEDGER_PARAMETERS = {
  /** Oldest first. */
  listFindings: z.strictObject({ verdict: z.enum(VERDICTS).optional() }),
  listFindingRecords: z.strictObject({ findingId: z.int(), skip, limit }),
};

export interface LedgerResults {
  listFindings: Finding[];
  listFindingRecords: FindingRecord[];
}
