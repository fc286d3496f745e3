import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../hosts/support.ts';
import { Bench, soon } from '../snapshot/support.ts';
import { brokerlab, serve } from '../support/serve.ts';
import { fileOf, jsonLines } from './support.ts';

const parsed = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function withTopics(topics = {}, spec = {}) {
  const bench = await Bench.withCluster(spec);
  for (const [topic, more] of Object.entries(topics))
    await bench.run({ type: 'topic.create', topic, ...more });
  return {
    bench,
    send: (topic: string, text: string, options = {}, method = 'importRecords') =>
      bench.call(method, { file: { path: fileOf('in.jsonl', text) }, topic, ...options }),
    async fetch(topic: string, options = {}) {
      const path = join(scratch(), 'out.jsonl');
      const result = await bench.call('exportRecords', { file: { path }, topic, ...options });
      return { ...result, rows: parsed(readFileSync(path, 'utf8')) };
    },
  };
}

test('the command line carries every field of a record through a topic, and through either format', async () => {
  await using served = await serve();
  const records = (...args) => brokerlab(['records', ...args, '--bootstrap-server', served.bootstrap]);
  const headers = [
    { key: 'h', value: '1' },
    { key: 'a', value: null },
    { key: 'h', value: '/w==', encoding: 'base64' },
  ];
  const text = jsonLines(
    { key: '0138', value: '=1+1', headers, partition: 0, offset: 0, timestamp: 1700000000000 },
    { key: null, value: '', headers: [], partition: 0, offset: 1, timestamp: 0 },
    { key: '', value: null, headers: [], partition: 2, offset: 0, timestamp: 1700000000 },
    {
      key: 'gA==',
      keyEncoding: 'base64',
      value: '+/8=',
      valueEncoding: 'base64',
      headers: [],
      partition: 2,
      offset: 1,
      timestamp: 5,
    },
  );
  expect(await records('import', fileOf('a.jsonl', text), '--topic', 'a')).toMatchObject({
    code: 0,
    stdout: 'Imported 4 records into a.\n',
  });
  const csv = join(scratch(), 'a.csv');
  await records('export', csv, '--topic', 'a');
  await records('import', csv, '--topic', 'b');
  const [copy, again, missing, range] = await Promise.all([
    records('export', '--topic', 'b'),
    records('export', csv, '--topic', 'a'),
    records('export', '--topic', 'c'),
    records('export', '--topic', 'a', '--partition', 0, '--through', 0),
  ]);
  expect(copy).toMatchObject({ code: 0, stdout: text, stderr: 'Exported 4 records.\n' });
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining('--force') });
  expect(missing).toMatchObject({ code: 1, stdout: '', stderr: 'error: There is no topic named c.\n' });
  expect(parsed(range.stdout)).toEqual(parsed(text).slice(0, 1));
});

test('a file that is bad anywhere, or that the topic would refuse, sends nothing and creates nothing', async () => {
  const { bench, send, fetch } = await withTopics({
    strict: {
      partitions: 2,
      settings: {
        'cleanup.policy': 'compact',
        'max.message.bytes': '1000',
        'message.timestamp.before.max.ms': '60000',
      },
    },
  });
  const sound = jsonLines({ key: 'k', value: 'v' }).repeat(20_000);
  for (const [last, cause] of [
    [{ value: 'v' }, 'has no key'],
    [{ key: 'k', value: 'v', partition: 2 }, 'strict has no partition 2'],
    [{ key: 'k', value: '值'.repeat(330) }, 'max.message.bytes is 1000'],
    [{ key: 'k', value: 'v', timestamp: 1700000000000 }, 'before.max.ms'],
    [{ key: 'k', value: 'v', timestamp: Date.now() + 1e9 }, 'after.max.ms'],
  ])
    await expect(send('strict', sound + jsonLines(last))).rejects.toThrow(
      new RegExp(`in.jsonl. Line 20001: .*${cause}`),
    );
  await expect(send('new', sound + jsonLines({ value: 'x'.repeat(2 ** 20) }))).rejects.toThrow(
    'max.message.bytes',
  );
  await expect(send('new', jsonLines({ value: 'v', partition: 1e11 }))).rejects.toThrow('has no partition');
  expect(await send('new', sound, {}, 'previewRecords')).toMatchObject({ records: 20_000, isNewTopic: true });
  expect((await fetch('strict')).records).toBe(0);
  expect((await bench.state()).cluster.topics.map(({ name }) => name)).not.toContain('new');

  await send('strict', sound + jsonLines({ key: 'k', value: '值'.repeat(300) }));
  expect((await fetch('strict')).records).toBe(20_001);
});

test("the file's partition holds unless a partitioner is chosen, and the preview foretells it", async () => {
  const { send, fetch } = await withTopics({ wide: { partitions: 15 } });
  const code = 'export const partition = (topic, key, value) => key.length + value.length;';
  const line = (more) => jsonLines({ key: 'TT0124', value: 'v', ...more });
  for (const [text, partitioner, partition] of [
    [line({ partition: 3 }), undefined, 3],
    [line({}), undefined, 10],
    [line({ partition: 99 }), 'murmur2', 10],
    [line({ partition: 3 }), 'crc32', 9],
    [line({ partition: 3 }), { code }, 7],
  ]) {
    const count = async () => (await fetch('wide', { ranges: [{ partition }] })).records;
    const before = await count();
    expect((await send('wide', text, { partitioner })).samples[0].partition).toBe(partition);
    expect(await count()).toBe(before + 1);
  }
  await expect(send('wide', line({}) + line({ key: null }), { partitioner: { code } })).rejects.toThrow(
    'Line 2: The partitioner failed.',
  );
  expect((await fetch('wide')).records).toBe(5);
});

test('a new or unused topic is made to keep old records, and one in use or with its own retention refuses them', async () => {
  const { bench, send, fetch } = await withTopics({
    unused: {},
    chosen: { settings: { 'retention.ms': '3600000' } },
  });
  const old = jsonLines({ value: 'v', timestamp: 1500000000000 });
  expect(await send('t', old, { ignoreTimestamps: true })).toMatchObject({ liftsRetention: false });
  for (const topic of ['unused', 'new']) expect((await send(topic, old)).liftsRetention).toBe(true);
  for (const topic of ['t', 'chosen'])
    await expect(send(topic, jsonLines({ value: 'fresh' }) + old)).rejects.toThrow(
      /Line 2: The record is older than retention.ms.*--ignore-timestamps/,
    );
  expect([(await fetch('t')).records, (await fetch('chosen')).records]).toEqual([1, 0]);
  const { topics } = (await bench.state()).cluster;
  expect(Object.fromEntries(topics.map(({ name, overrides }) => [name, overrides['retention.ms']]))).toEqual({
    t: undefined,
    chosen: '3600000',
    unused: '-1',
    new: '-1',
  });
});

test('an export has what a read_committed consumer gets, also of a search, while the clock is paused', async () => {
  const { bench, send, fetch } = await withTopics(
    {},
    { producer: { settings: { 'transactional.id': 'x' } } },
  );
  for (const [value, ending] of [['kept', 'commit'], ['gone', 'abort'], ['also', 'commit'], ['open']]) {
    await bench.run({ type: 'producer.begin', name: 'p' });
    await bench.send(value);
    if (ending) await bench.run({ type: `producer.${ending}`, name: 'p' });
  }
  await send('t', jsonLines({ value: 'behind' }));
  const { bootstrapServers } = (await bench.state()).cluster;
  const fetched = await brokerlab([
    'records',
    'export',
    '--topic',
    't',
    '--bootstrap-server',
    bootstrapServers,
  ]);
  await soon(async () => (await bench.state()).clock.heldBy).toBeNull();
  await bench.call('controlClock', { action: 'pause' });

  const { rows, unstableOffsets } = await fetch('t');
  expect([rows.map(({ value }) => value), unstableOffsets]).toEqual([['kept', 'also'], 2]);
  expect(parsed(fetched.stdout)).toEqual(rows);
  expect((await fetch('t', { filter: { text: 'ALS' } })).rows).toEqual(rows.slice(1));
  await expect(send('t', '')).rejects.toThrow('The clock is paused.');
});

test('a cancelled import says how far it got, and a cancelled export leaves no file', async () => {
  const { bench, send, fetch } = await withTopics();
  const jobId = crypto.randomUUID();
  const importing = send('t', jsonLines({ value: 'v' }).repeat(600_000), { jobId }).catch((error) => error);
  const fraction = ({ done = 0, total = 1 }) => done / total;
  while (!(fraction((await bench.call('getProgress', { jobId })) ?? {}) > 0.4))
    await new Promise(setImmediate);
  await bench.call('cancelJob', { jobId });
  const [, written] = /stopped with (\d+) of 600000 records acknowledged. Cancelled/.exec(
    (await importing).message,
  );
  expect((await fetch('t')).records).toBe(Number(written));

  const path = join(scratch(), 'out.csv');
  const exporting = bench
    .call('exportRecords', { file: { path }, topic: 't', jobId })
    .catch((error) => error);
  while (!(await bench.call('getProgress', { jobId }))) await Promise.resolve();
  await bench.call('cancelJob', { jobId });
  expect([(await exporting).message, existsSync(path)]).toEqual(['Cancelled.', false]);
});

test('a connection to another cluster exports at once, and imports only when it is unlocked', async () => {
  const { bench } = await withTopics();
  await bench.send('first');
  const { bootstrapServers } = (await bench.state()).cluster;
  const id = await bench.call('saveConnection', { spec: { name: 'far', bootstrapServers } });
  await bench.call('openConnection', {}, id);
  const input = { file: { path: join(scratch(), 'a.csv') }, topic: 't' };
  await bench.call('exportRecords', { ...input, format: 'csv' }, id);
  expect((await bench.call('previewRecords', input, id)).records).toBe(1);
  await expect(bench.call('importRecords', input, id)).rejects.toThrow(/read-only|locked/);
  await bench.call('lockConnection', { locked: false }, id);
  await bench.call('importRecords', input, id);
  expect(await bench.values()).toEqual(['first', 'first']);
});
