import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Bench, resealed, soon, unzip, zipUp } from '../snapshot/support.ts';
import { fuzz, ODD, OUR_OWN_ERROR, places, withOddJson } from './support.ts';

/** With a finding, a sink, a fault, a setting and a broker that is down. */
async function eventfulFiles() {
  const bench = await Bench.withCluster({ producer: { settings: { 'enable.idempotence': 'false' } } });
  await bench.run(
    { type: 'topic.configure', topic: 't', settings: { 'retention.ms': '100000000' } },
    { type: 'request.drop', api: 'Produce', lose: 'response' },
  );
  await bench.send('a', 'b');
  await bench.run(
    { type: 'consumer.save', consumer: { name: 'c', group: 'g', topics: ['t'], sink: 'store-offset' } },
    { type: 'consumer.start', name: 'c' },
  );
  await soon(async () => (await bench.state()).sinks[0].writeCount).toBe(3);
  await bench.run({ type: 'consumer.stop', name: 'c' }, { type: 'net.delay', from: 0, to: 2, delayMs: 1 });
  await bench.act('stop', 2);
  return unzip(await bench.export());
}

/** Changes one cell or, where that holds JSON, one value within it. */
function withOddCell(bytes: Buffer, [cellAt, valueAt]: number[], odd: unknown) {
  const database = new Sqlite(bytes);
  const tables = database
    .prepare("SELECT name FROM pragma_table_list WHERE name NOT LIKE 'sqlite%' AND name != 'timeline'")
    .pluck()
    .all();
  const cells = tables.flatMap((table) =>
    database
      .prepare(`SELECT * FROM ${table}`)
      .all()
      .flatMap((row) =>
        ('json' in row ? ['json'] : Object.keys(row)).map((column) => [table, column, row[column]]),
      ),
  );
  const [table, column, before] = cells[cellAt % cells.length];
  const after = /^[[{]/.test(before)
    ? withOddJson(before, valueAt, odd)
    : typeof odd === 'number'
      ? odd
      : String(odd);
  try {
    database.prepare(`UPDATE ${table} SET "${column}" = ? WHERE "${column}" IS ?`).run(after, before);
  } catch {
    // The table's own constraints refuse it.
  }
  const changed = database.serialize();
  database.close();
  return changed;
}

const QUESTIONS = {
  getState: {},
  listFindings: {},
  listFindingRecords: { findingId: 1 },
  listRecentRecords: {},
  getJourney: { topic: 't', partition: 0, offset: 1 },
  listSinkRows: { group: 'g' },
  describeReplicas: { topic: 't', partition: 0 },
};

test('a resealed snapshot with an odd value is refused, or opens and answers', async () => {
  const files = await eventfulFiles();
  const bench = new Bench();
  await bench.import(await zipUp(files));
  // A broker that was down when the snapshot was taken still shows its log.
  expect((await bench.call('browseRecords', { topic: 't', partition: 0, brokerId: 2 })).records).toHaveLength(
    3,
  );

  const names = fc.constantFrom('world.sqlite', 'world.sqlite', 'cluster.sqlite', 'moment.json');
  const holds = fc.asyncProperty(
    names,
    fc.tuple(places, places),
    fc.constantFrom(...ODD),
    async (name, at, odd) => {
      const bytes = files.get(name);
      const changed = name.endsWith('.json')
        ? Buffer.from(withOddJson(String(bytes), at[0], odd))
        : withOddCell(bytes, at, odd);
      const path = await zipUp(resealed(new Map(files).set(name, changed)));
      const outcome = await bench.workbench.call('importSnapshot', { file: { path } });
      if (!outcome.ok) return void expect(outcome.failure.message).toMatch(/^Cannot use the snapshot/);
      for (const [method, input] of Object.entries(QUESTIONS))
        expect(JSON.stringify(await bench.workbench.call(method, input)), method).not.toMatch(OUR_OWN_ERROR);
      await bench.call('deleteCluster');
    },
  );
  await fc.assert(holds, { ...fuzz(15), endOnFailure: true });
});
