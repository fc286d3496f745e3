import { beforeAll, expect, test } from 'vitest';
import { preloadSandbox } from '../../src/main/sandbox/load.ts';
import { PARTITIONER_TEMPLATES } from '../../src/shared/actors/code-templates.ts';
import { failureOf } from '../../src/shared/outcome.ts';
import { range, SimWorld } from './sim-world.ts';

beforeAll(preloadSandbox);

const PHONE_PREFIX = PARTITIONER_TEMPLATES['phone-prefix'].code;

function withProducer(partitioner: string | null = null, settings = {}, options?) {
  const sim = new SimWorld(options);
  sim.run({ type: 'topic.create', topic: 't', partitions: 3 });
  sim.saveProducer(settings, { partitioner });
  return sim;
}

function browse(sim: SimWorld, partition: number) {
  sim.advance(100);
  return sim.call('browseRecords', { topic: 't', partition, limit: 1000 }).records;
}

function failureOfCall(call: () => unknown) {
  try {
    call();
  } catch (error) {
    return failureOf(error);
  }
}

test('a record arrives as it was written, with null apart from empty', () => {
  const sim = withProducer();
  const headers = [
    { key: 'h', value: '中' },
    { key: 'h', value: null },
  ];
  const receipt = sim.run({
    type: 'producer.send',
    name: 'p',
    record: { key: '', value: null, headers, partition: 2, timestampMs: 7 },
  });
  expect(receipt).toEqual({ topic: 't', partition: 2, offset: 0, timestampMs: 7 });
  expect(browse(sim, 2)).toMatchObject([
    {
      timestampMs: 7,
      key: { data: '' },
      value: null,
      headers: [{ value: { data: '中', sizeBytes: 3 } }, { value: null }],
    },
  ]);
  expect(sim.producer).toMatchObject({
    sent: 1,
    acknowledged: 1,
    failed: 0,
    pending: 0,
    lastReceipt: receipt,
  });
});

test('phone numbers reach the partition of their prefix, also after a restart', () => {
  const sim = withProducer(PHONE_PREFIX, {}, { saved: true });
  sim.stream(100, { key: '{{phone}}' });
  sim.reopen();
  sim.stream(100, { key: '{{phone}}' });
  const keys = [0, 1, 2].map((partition) => browse(sim, partition).map(({ key }) => key.data));
  expect(keys.map((list) => [...new Set(list.map((key) => key.slice(0, 3)))].sort())).toEqual([
    ['135', '186'],
    ['138'],
    ['130'],
  ]);
  expect(keys.flat()).toHaveLength(200);
});

test('a partitioner is asked once for each record, in order, however slow it is', () => {
  const sim = withProducer(
    'let next = 0;\nexport default () => { for (let i = 0; i < 1e4; i++); return next++ % 3 }',
  );
  sim.stream(60, { recordsPerSecond: 100_000 });
  expect(browse(sim, 1).map(({ value }) => Number(value.data))).toEqual(
    range(0, 20).map((index) => 3 * index + 2),
  );
});

test('broken code is refused at its line, and sends nothing', () => {
  const sim = withProducer(
    'function partition(topic, key, value) {\n  while (value === "3");\n  return value === "bad" ? 3 : 0;\n}',
  );
  expect(failureOfCall(() => sim.saveProducer({}, { partitioner: '\n\nfunction (' }))).toMatchObject({
    line: 3,
  });
  expect(failureOfCall(() => sim.send('bad'))).toEqual({
    message: expect.stringMatching(/returned 3/),
    line: 3,
  });
  sim.stream(10);
  expect(sim.producer).toMatchObject({ state: 'idle', stream: { sent: 3 }, lastFailure: { line: 2 } });
  sim.send('good');
  expect(browse(sim, 0).map(({ value }) => value.data)).toEqual(['1', '2', 'good']);
});

test('a preview shows each key, and agrees with a send', () => {
  const sim = withProducer();
  const preview = (partitioner, keys, { topic = 't', settings = {}, partitionCount = undefined } = {}) =>
    sim.call('previewPipeline', { producer: { topic, settings, partitioner }, keys, partitionCount }).rows;
  const { partition } = sim.run({
    type: 'producer.send',
    name: 'p',
    record: { key: 'a-little-bit-long-string', value: '' },
  });
  expect(preview(null, ['a-little-bit-long-string', null]).map((row) => row.partition)).toEqual([
    partition,
    null,
  ]);
  expect(preview(PHONE_PREFIX, ['138', '130']).map((row) => row.partition)).toEqual([1, 2]);
  expect(preview(PHONE_PREFIX, ['138'], { topic: 'none', partitionCount: 4 })).toMatchObject([
    { given: { key: '138' }, partition: 0 },
  ]);
  expect(preview('(topic, key) => key.length', [null, 'a'])).toMatchObject([
    { failure: { line: 1 } },
    { partition: 1 },
  ]);
  expect(preview(PHONE_PREFIX, [])).toEqual([]);
  const builtIn = (name) =>
    preview(null, ['TT0124'], { partitionCount: 15, settings: { 'lab.partitioner': name } })[0].partition;
  expect(['murmur2', 'crc32', 'round-robin'].map(builtIn)).toEqual([10, 9, null]);
  expect(preview('() => {\n for (;;); }', ['a', 'b'])).toMatchObject([{ failure: { line: 2 } }]);
});

test('a stream keeps its rate, goes on under new settings, and stops', () => {
  const sim = withProducer();
  const value = '{"n":{"is":{{n}}},"p":"{{ pick:a|a }}{{random:1}}"}';
  sim.run({ type: 'producer.start', name: 'p', stream: { value, partition: 0, recordsPerSecond: 20 } });
  sim.advance(2010);
  sim.saveProducer({ acks: 1 });
  sim.advance(3000);
  sim.run({ type: 'producer.stop', name: 'p' });
  sim.advance(3000);
  expect(browse(sim, 0).map((record) => JSON.parse(record.value.data))).toEqual(
    range(1, 102).map((is) => ({ n: { is }, p: 'a0' })),
  );
  expect(() => sim.stream(1, { key: '{{phon}}' })).toThrow(/\{\{phon\}\} is no placeholder/);
});

test('a crash takes what was buffered, which nobody had acknowledged', () => {
  const sim = withProducer(null, { 'linger.ms': 5000 });
  sim.run({ type: 'producer.start', name: 'p', stream: { partition: 0 } });
  sim.advance(1000);
  sim.run({ type: 'producer.crash', name: 'p' });
  sim.advance(10_000);
  expect(sim.producer).toMatchObject({ state: 'crashed', acknowledged: 0, pending: 0 });
  expect([browse(sim, 0), sim.verdicts]).toEqual([[], {}]);
});

test('a send to a partition that does not exist is refused at once', () => {
  const sim = withProducer();
  expect(() => sim.run({ type: 'producer.send', name: 'p', record: { value: '', partition: 3 } })).toThrow(
    /no partition 3/,
  );
  expect(() => sim.stream(1, { partition: 3 })).toThrow(/no partition 3/);
});

test('quitting delivers what was buffered', () => {
  const sim = withProducer(null, { 'linger.ms': 5000 }, { saved: true });
  sim.run({ type: 'producer.start', name: 'p', stream: { partition: 0, count: 3 } });
  sim.advance(1000);
  sim.reopen();
  expect(browse(sim, 0)).toHaveLength(3);
});

test('a link fault takes the name of an actor, and refuses one that could never strike', () => {
  const sim = withProducer();
  expect(() => sim.run({ type: 'net.cut', from: 0, to: 'q' })).toThrow(
    `There is no client "q". Choose a node's id, or from clients, outside, terminal, p.`,
  );
  sim.run({ type: 'net.cut', from: 0, to: 'p' });
  expect(sim.state.cluster.faults).toEqual([{ id: 1, type: 'net.cut', from: 0, to: 'p', bothWays: true }]);
});

test('a failure is no longer shown once the next record is sent', () => {
  const sim = withProducer(null, { 'max.request.size': 200 });
  expect(() => sim.send('x'.repeat(200))).toThrow('max.request.size');
  expect(sim.producer.lastFailure).not.toBeNull();
  sim.send('short');
  expect(sim.producer).toMatchObject({ lastFailure: null, failed: 1, acknowledged: 1 });
});

test.each([
  [{ partition: 1e20 }, 'The value of "partition" must be at most 2147483647.'],
  [{ timestampMs: -1 }, 'The value of "timestamp (ms)" must be at least 0.'],
])('a number out of bounds is refused in one sentence: %j', (fields, message) => {
  const sim = withProducer();
  const record = { value: 'v', ...fields };
  expect(failureOfCall(() => sim.run({ type: 'producer.send', name: 'p', record }))).toEqual({ message });
});
