// What format version 1 wrote must open whole in every later release. Never write these files again.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../hosts/support.ts';
import { tryText } from '../labs/support.ts';
import { Bench, soon, unzip } from '../snapshot/support.ts';

const fixture = (name: string) => join(import.meta.dirname, 'version-1', name);

async function expectWhole(bench: Bench) {
  await soon(() => bench.values()).toEqual(['a', 'b', 'c']);
  await soon(async () => (await bench.state()).groups[0]?.offsets).toMatchObject([{ topic: 't', offset: 2 }]);
  const { scope, cluster, producers, consumers } = await bench.state();
  expect(scope.name).toBe('订单');
  expect(cluster.topics.find(({ name }) => name === 't').overrides).toEqual({
    'max.message.bytes': '500000',
  });
  expect(producers[0].spec).toMatchObject({ name: 'p', partitioner: 'function partition() { return 0; }' });
  expect(consumers[0].spec).toMatchObject({ name: 'c', commit: 'after-work' });
  expect(await bench.call('listSinkRows', { group: 'g' })).toHaveLength(2);
  await soon(() => bench.call('countRecords', { of: [{ topic: 'paid' }] })).toMatchObject([{ records: 1 }]);

  const findings = await bench.call('listFindings');
  expect(findings).toMatchObject([{ verdict: 'lost', count: 1, cure: 'acks-all' }]);
  const [record] = await bench.call('listFindingRecords', { findingId: findings[0].id });
  expect(record.content.value.data).toBe('lost');
  const { moments } = await bench.call('getJourney', {
    topic: findings[0].topic,
    partition: 0,
    offset: record.offset,
    leaderEpoch: record.leaderEpoch,
  });
  expect(moments.map(({ step, incident }) => (step ?? incident).type)).toEqual(
    expect.arrayContaining(['appended', 'leader-elected']),
  );
  await bench.send('d');
}

test('a data folder opens whole', async () => {
  const dataDir = scratch();
  for (const [path, bytes] of await unzip(fixture('data-folder.zip'))) {
    mkdirSync(dirname(join(dataDir, path)), { recursive: true });
    if (!path.endsWith('/')) writeFileSync(join(dataDir, path), bytes);
  }
  const bench = new Bench(dataDir);
  await bench.call('openCluster', { port: 0 });
  await expectWhole(bench);
  expect((await bench.state()).preferences.language).toBe('zh');
  expect(await bench.call('getLabProgress')).toMatchObject({ learner: '学员' });
});

test('a snapshot opens whole, down to its stalled follower', async () => {
  const bench = new Bench();
  await bench.import(fixture('snapshot.zip'));
  expect((await bench.partition()).logs.map(({ logEndOffset }) => logEndOffset)).toEqual([2, 3, 3]);
  await bench.run({ type: 'net.heal' });
  await expectWhole(bench);
});

test('a lab file still passes', async () => {
  const { problems, original } = await tryText(readFileSync(fixture('lab.yaml'), 'utf8'), 1);
  expect([problems, original.verdicts.lost]).toEqual([[], 5]);
});
