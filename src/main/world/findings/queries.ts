import type { LedgerResults } from '../../../shared/api/ledger.ts';
import type { Queries } from '../query.ts';
import { listFindingRecords } from './finding-records.ts';

export const LEDGER_QUERIES: Queries<keyof LedgerResults> = {
  listFindingRecords,

  *listFindings({ ledger }, { verdict }) {
    return ledger.findings().filter((finding) => !verdict || finding.verdict === verdict);
  },
};
