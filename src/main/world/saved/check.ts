import { z } from 'zod';
import { consumerSchema, crashPlanSchema } from '../../../shared/actors/consumer.ts';
import { producerSchema } from '../../../shared/actors/producer.ts';
import { Ledger } from '../../ledger/ledger.ts';
import { checkPage, keptMomentSchema } from '../../ledger/page-check.ts';
import type { SavedPage } from '../../ledger/store.ts';
import { VirtualClock } from '../../runtime/virtual-clock.ts';
import type { Database } from '../../storage/database.ts';
import { DeferredWrites } from '../../storage/deferred-writes.ts';
import type { SinkTotals, StoredRow } from '../consumers/sink-store.ts';
import { checkWorldDatabase, openWorldDatabase } from './database.ts';

// A world's database that comes from somebody else's machine is held to these before the world sees it.

const count = z.int().min(0);
const payload = z
  .object({
    encoding: z.enum(['utf8', 'base64']),
    data: z.string(),
    sizeBytes: count,
    truncated: z.boolean(),
  })
  .nullable();
const place = { topic: z.string(), partition: count, offset: count };

const totalsSchema: z.ZodType<SinkTotals> = z.strictObject({
  writeCount: count,
  rowCount: count,
  repeatCount: count,
  absorbedCount: count,
  refusedCount: count,
  keyCount: count,
  offsets: z.record(z.string(), z.object({ ...place, topicId: z.string(), leaderEpoch: z.int() })),
  outage: z.object({ writesBefore: count, writesLeft: count.nullable() }).optional(),
});

const rowSchema: z.ZodType<Omit<StoredRow, 'keyDigest'>> = z.strictObject({
  id: count,
  consumer: z.string(),
  ...place,
  key: payload,
  value: payload,
  keyDigest: z.string().optional(),
  processedAtMs: z.number(),
  effect: z.enum(['inserted', 'updated', 'ignored']),
  repeat: z.boolean(),
});

const SCHEMAS_BY_ROWS: Record<string, z.ZodType> = {
  "actors WHERE kind = 'producer'": producerSchema,
  "actors WHERE kind = 'consumer'": z.object({
    spec: consumerSchema,
    isRunning: z.boolean(),
    armedCrash: crashPlanSchema.nullable(),
  }),
  sink_totals: totalsSchema,
  sink_rows: z.array(rowSchema),
  journey_moments: keptMomentSchema,
  lost_records: z.object({ key: payload, value: payload }),
};

export function checkSavedWorld(path: string): void {
  checkWorldDatabase(path);
  const database = openWorldDatabase(path);
  try {
    for (const [rows, schema] of Object.entries(SCHEMAS_BY_ROWS))
      for (const json of database.prepare<[], string>(`SELECT json FROM ${rows}`).pluck().iterate())
        schema.parse(JSON.parse(json));
    for (const page of database.prepare<[], SavedPage>('SELECT name, json FROM ledger_pages').iterate())
      checkPage(page);
    rehearseLedger(database);
  } finally {
    database.close();
  }
}

/** Its facts are sound if its verdicts can be worked out from them. The clock stands still, so nothing is saved. */
function rehearseLedger(database: Database): void {
  const clock = new VirtualClock();
  const ledger = new Ledger(clock, new DeferredWrites(database, clock, () => {}));
  const { verdicts, ...counters } = ledger.counters();
  z.record(z.string(), count).parse({ ...verdicts, ...counters });
  for (const { id } of ledger.findings()) ledger.recordsOf(id, 0, 1);
  ledger.recent(undefined, 1);
}
