import { beforeAll, describe, expect, test } from 'vitest';
import { preloadSandbox } from '../../src/main/sandbox/load.ts';
import {
  INTERCEPTOR_TEMPLATES,
  PARTITIONER_TEMPLATES,
  SERIALIZER_TEMPLATES,
} from '../../src/shared/actors/code-templates.ts';
import { logOf, withProducer } from './producer-support.ts';
import { range } from './sim-world.ts';

// A test may leave the interpreter wrecked, and virtual time cannot wait for the next.
beforeAll(preloadSandbox);

const sendKeyed = (sim, key, value) => sim.run({ type: 'producer.send', name: 'p', record: { key, value } });
const preview = (sim, producer, keys, more = {}) =>
  sim.call('previewPipeline', { producer: { topic: 't', ...producer }, keys, ...more });

describe('interceptors', () => {
  test('they run in order, and one that throws is skipped', () => {
    const append = (text) => `const onSend = (record) => ({ ...record, value: record.value + '${text}' })`;
    const broken = 'function onSend(record) {\n  record.value = "spoilt";\n  throw new Error("no");\n}';
    const sim = withProducer({ interceptors: [append('a'), broken, append('b')] }, 1);
    sim.send('v');
    expect(logOf(sim).map(([, value]) => value)).toEqual(['vab']);
    expect(sim.producer).toMatchObject({ failed: 0, lastFailure: { slot: 1, line: 3, isSkipped: true } });
  });

  test.each([
    'undefined',
    '{ ...record, value: 5 }',
    '{ ...record, topic: "other" }',
    '{ ...record, partition: -1 }',
  ])('one that returns %s is skipped', (answer) => {
    const sim = withProducer({ interceptors: [`function onSend(record) {\n  return ${answer};\n}`] }, 1);
    sim.send('v');
    expect(logOf(sim)).toEqual([[null, 'v']]);
    expect(sim.producer.lastFailure).toMatchObject({
      message: expect.stringMatching(/^onSend returned/),
      line: 2,
    });
  });

  test('one that never returns stops the stream at that record', () => {
    const code = 'function onSend(record) {\n  while (record.value === "3");\n  return record;\n}';
    const sim = withProducer({ interceptors: [code] }, 1);
    sim.stream(100, { recordsPerSecond: 100_000 });
    expect(logOf(sim).map(([, value]) => value)).toEqual(['1', '2']);
    expect(sim.producer).toMatchObject({ sent: 3, failed: 1, lastFailure: { slot: 0, line: 2 } });
  });

  test('onAcknowledgement hears of every outcome, in the variables of onSend', () => {
    const code = `let sent = 0, offsets = 0, errors = 0;
      export default {
        onSend: (record) => (sent++, record),
        onAcknowledgement(metadata, error) {
          if (error) errors++; else offsets += metadata.offset;
          console.log(sent, offsets, errors);
        },
      }`;
    const sim = withProducer({ interceptors: [code], settings: { 'max.request.size': '5000' } }, 1);
    sim.stream(100);
    expect(() => sim.send('x'.repeat(5000))).toThrow('max.request.size');
    sim.advance(10);
    const [{ lines }] = sim.call('describePipeline', { name: 'p' }).logs;
    expect([lines.length, lines.at(-1)]).toEqual([20, '101 4950 1']);
  });

  test('code with neither hook is refused', () => {
    expect(() => withProducer({ interceptors: ['const onsend = (record) => record'] })).toThrow(
      /Write a function onSend/,
    );
  });

  test('the templates stamp and mask', () => {
    const sim = withProducer();
    const interceptors = Object.values(INTERCEPTOR_TEMPLATES).map(({ code }) => code);
    expect(preview(sim, { interceptors }, ['k'], { value: 'call 13512345678' }).rows).toMatchObject([
      { skipped: [], intercepted: { value: 'call 135****5678', headers: [{ key: 'sent-at' }] } },
    ]);
  });
});

describe('serializers', () => {
  test.each([
    [SERIALIZER_TEMPLATES['length-prefixed'].code, '中a', '00000004e4b8ad61'],
    [SERIALIZER_TEMPLATES.long.code, '-2', 'fffffffffffffffe'],
    [SERIALIZER_TEMPLATES.json.code, '[ 1 ]', '5b315d'],
    ['() => [0, 255]', '', '00ff'],
    ['() => new Uint8Array([1, 2, 3]).subarray(1)', '', '0203'],
    ['() => new ArrayBuffer(0)', '', ''],
  ])('%j turns %j into %s', (valueSerializer, value, hex) => {
    expect(preview(withProducer(), { valueSerializer }, [null], { value }).rows[0].bytes.value.hex).toBe(hex);
  });

  test("the log gets their bytes, and the key's bytes are what is hashed", () => {
    const upper = '(topic, data) => data && data.toUpperCase()';
    const sim = withProducer({ keySerializer: upper, valueSerializer: upper }, 15);
    expect(sendKeyed(sim, 'tt0124', 'v').partition).toBe(10);
    sendKeyed(sim, 'Tt0124', null);
    expect(logOf(sim, 10)).toEqual([
      ['TT0124', 'V'],
      ['TT0124', null],
    ]);
    expect(preview(sim, { keySerializer: upper }, ['tt0124']).rows).toMatchObject([{ partition: 10 }]);
  });

  test.each(['5', '[256]', '{}', 'undefined'])('one that returns %s sends nothing', (answer) => {
    const sim = withProducer({ valueSerializer: `function serialize() {\n  return ${answer};\n}` }, 1);
    expect(() => sim.send('v')).toThrow(/^The serializer returned/);
    expect([logOf(sim), sim.producer.lastFailure]).toMatchObject([[], { slot: 'valueSerializer', line: 2 }]);
  });

  test('answers far larger than their records pass, up to a limit', () => {
    const sim = withProducer(
      { valueSerializer: 'const large = "x".repeat(2 ** 21);\nexport default () => large' },
      1,
    );
    const sendAll = (count) =>
      sim.run({ type: 'producer.send-all', name: 'p', records: Array(count).fill({ value: '' }) });
    sendAll(20);
    expect(sim.producer.lastFailure.message).toContain('max.request.size');
    expect(() => sendAll(10_000)).toThrow('more than 128 MiB of answers');
  });

  test('more large records than the sandbox could hold at once all pass', () => {
    const sim = withProducer({ valueSerializer: '(topic, data) => String(data.length)' }, 1);
    const records = Array(80).fill({ value: 'x'.repeat(250_000) });
    sim.run({ type: 'producer.send-all', name: 'p', records });
    expect(logOf(sim)).toEqual(Array(80).fill([null, '250000']));
  });
});

test('each stage sees each record once and in order, however slow its code', () => {
  const slow = 'let n = 0; const next = () => { for (let i = 0; i < 1e4; i++); return ++n };\n';
  const sim = withProducer({
    interceptors: [`${slow}const onSend = (record) => ({ ...record, key: String(next()) })`],
    valueSerializer: `${slow}const serialize = (topic, data) => data + ':' + next()`,
    partitioner: `${slow}const partition = (topic, key) => next() - key`,
  });
  sim.stream(40, { recordsPerSecond: 100_000 });
  expect(logOf(sim)).toEqual(range(1, 41).map((n) => [`${n}`, `${n}:${n}`]));
});

test.each([
  '(topic, key, value) => value.length',
  '(topic, key, value) => (value += "").length',
  '(topic, key, value) => Object.values({ value })[0].length',
  '(topic, key, { length }) => length',
  '(...all) => all[2].length',
  'function partition() { return arguments[2].length }',
  'function partition(topic, key, text) { return eval("text").length }',
  'const partition = ((size, topic, key, value) => size(value)).bind(null, (text) => text.length)',
  'const partition = { route(topic, key, value) { return value.length } }.route',
])('a partitioner that looks at the value gets it: %s', (partitioner) => {
  expect(withProducer({ partitioner }).send('ab')[0].partition).toBe(2);
});

describe('previews', () => {
  test.each([
    ['354afe16-939a-4ea8-8e17-8bb0840b6886', 10, 4, 9],
    ['TT0124', 15, 10, 9],
    ['100:48069', 12, 9, 6],
  ])('%s among %i goes to %i from Java and %i from librdkafka', (key, partitions, java, librdkafka) => {
    const sim = withProducer({}, partitions);
    expect(preview(sim, {}, [key]).rows).toMatchObject([{ partition: java, java, librdkafka }]);
    expect(sendKeyed(sim, key, '').partition).toBe(java);
    sim.saveProducer({ 'lab.partitioner': 'crc32' });
    expect(sendKeyed(sim, key, '').partition).toBe(librdkafka);
  });

  test.each([null, PARTITIONER_TEMPLATES['region-table'].code])(
    'keys move as was foretold when partitions are added: %#',
    (partitioner) => {
      const sim = withProducer({ partitioner });
      const keys = ['north:1', 'East:2', 'south:3', 'west:4', 'mars:5'];
      const { rows } = preview(sim, { partitioner }, keys, { addedPartitions: 2 });
      const sendAll = () => keys.map((key) => sendKeyed(sim, key, '').partition);
      expect(sendAll()).toEqual(rows.map((row) => row.partition));
      sim.run({ type: 'topic.add-partitions', topic: 't', partitions: 5 });
      sim.advance(301_000);
      expect(sendAll()).toEqual(rows.map((row) => row.grownPartition));
      expect(rows.some((row) => row.partition !== row.grownPartition)).toBe(true);
    },
  );

  test('salting spreads the hot key, and no other', () => {
    const partitioner = PARTITIONER_TEMPLATES['hot-key-salting'].code;
    const spread = (key) =>
      new Set(preview(withProducer(), { partitioner }, Array(6).fill(key)).rows.map((row) => row.partition))
        .size;
    expect([spread('user-0'), spread('user-1')]).toEqual([3, 1]);
  });

  test('slow code answers for fewer keys, and no time passes', () => {
    const sim = withProducer();
    const before = sim.clock.nowMs();
    const { rows } = preview(
      sim,
      { partitioner: '() => { for (let i = 0; i < 5e4; i++); return 1 }' },
      Array(1000).fill('k'),
    );
    expect(rows.length).toBeLessThan(100);
    expect([new Set(rows.map((row) => row.partition)), sim.clock.nowMs()]).toEqual([new Set([1]), before]);
  });

  test('code that does not load is named by its place', () => {
    expect(preview(withProducer(), { keySerializer: '\n(' }, ['k'])).toMatchObject({
      rows: [],
      unloaded: { slot: 'keySerializer', line: 2 },
    });
  });

  test('code that wrecks the interpreter leaves a running producer its variables', () => {
    const sim = withProducer({ partitioner: 'let next = 0;\nexport default () => next++' });
    sim.send('a');
    const wrecker = '() => Array(2 ** 32 - 1).indexOf(1)';
    expect(preview(sim, { partitioner: wrecker }, ['k']).rows[0].failure.message).toMatch(/was stopped/);
    expect(sim.send('b')[0].partition).toBe(1);
  });
});

test('saved functions outlast a restart, until they are deleted', () => {
  const sim = withProducer({}, 1, { saved: true });
  const save = (kind, code) => sim.run({ type: 'producer.save-function', kind, name: ' 我的 ', code });
  const remove = () => sim.run({ type: 'producer.delete-function', kind: 'serializer', name: '我的' });
  save('partitioner', 'old');
  save('partitioner', 'new');
  save('serializer', 'other');
  sim.killAndReopen();
  expect(sim.call('listFunctions', {})).toHaveLength(2);
  remove();
  expect(sim.call('listFunctions', {})).toEqual([{ kind: 'partitioner', name: '我的', code: 'new' }]);
  expect(remove).toThrow('There is no saved serializer named 我的.');
});
