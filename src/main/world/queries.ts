import { CONSUMER_QUERIES } from './consumers/queries.ts';
import { LEDGER_QUERIES } from './findings/queries.ts';
import { GROUP_QUERIES } from './groups/queries.ts';
import { METADATA_QUERIES } from './metadata/queries.ts';
import { PRODUCER_QUERIES } from './producers/queries.ts';
import type { Queries, Query } from './query.ts';
import { RECORD_QUERIES } from './records/queries.ts';
import { STAGE_QUERIES } from './traffic/queries.ts';

export const QUERIES: Queries<Query> = {
  ...STAGE_QUERIES,
  ...LEDGER_QUERIES,
  ...RECORD_QUERIES,
  ...PRODUCER_QUERIES,
  ...CONSUMER_QUERIES,
  ...GROUP_QUERIES,
  ...METADATA_QUERIES,
};
