import { beforeAll, describe, expect, test } from 'vitest';
import { preloadSandbox } from '../../src/main/sandbox/load.ts';
import { PLACEHOLDERS } from '../../src/shared/actors/placeholders.ts';
import { logOf, withProducer } from './producer-support.ts';

beforeAll(preloadSandbox);

const generate = (stream, count) => withProducer().call('previewStream', { stream, count });
const valuesOf = (value, count) => generate({ value }, count).map((record) => record.value);

describe('generators', () => {
  test.each([
    ['{{seq:1000}}', ['1000', '1001', '1002']],
    ['{{ SEQ: 1 | 2 }}', ['1', '1', '2']],
    ['{{cycle:a| b}}', ['a', 'b', 'a']],
    ['{{weighted:a=0|b=c=2}}', ['b=c', 'b=c', 'b=c']],
    ['{{skewed:1}}', ['0', '0', '0']],
    ['中{{pad:6}}{{n}}', ['中..1', '中..2', '中..3']],
    ['long{{pad:2}}', ['long', 'long', 'long']],
  ])('%s gives %j', (value, expected) => expect(valuesOf(value, 3)).toEqual(expected));

  test('each example that is offered works', () => {
    expect(valuesOf(Object.keys(PLACEHOLDERS.en).join(), 1)[0]).not.toContain('{{');
  });

  test('weights and skew hold over many draws', () => {
    const share = (value, text) => valuesOf(value, 1000).filter((drawn) => drawn === text).length / 1000;
    expect(share('{{weighted:hot=8|a|b}}', 'hot')).toBeCloseTo(0.8, 1);
    expect(share('{{skewed:100}}', '0')).toBeCloseTo(Math.log(2) / Math.log(101), 1);
  });

  test.each([
    [{ value: '{{seq:a}}' }, 'Use it as in {{seq:1000|3}}.'],
    [{ value: '{{seq:1|0}}' }, 'Use it as in'],
    [{ value: '{{weighted:a=0}}' }, 'Use it as in'],
    [{ value: '{{constructor}}' }, 'Use one of'],
    [{ value: '{{pad:99999999999}}' }, 'up to 10000000 bytes'],
    [{ key: '{{key}}' }, 'only in the value'],
  ])('%j is refused', (stream, message) => expect(() => generate(stream, 1)).toThrow(message));

  test('the log gets what the preview showed, tombstones too', () => {
    const stream = { key: 'k{{seq:1|2}}', value: '{"of":"{{key}}"}', tombstoneEvery: 2 };
    const sim = withProducer({}, 1);
    sim.stream(3, stream);
    expect(logOf(sim)).toEqual([
      ['k1', '{"of":"k1"}'],
      ['k1', null],
      ['k2', '{"of":"k2"}'],
    ]);
    expect(generate(stream, 3).map(({ key, value }) => [key, value])).toEqual(logOf(sim));
    expect(generate(stream, 2).map(({ isJson }) => isJson)).toEqual([true, false]);
  });
});

describe('a list', () => {
  const records = ['ordered', 'shipped', 'returned'].map((value) => ({ key: 'a', value }));

  test.each([0, 50])('is sent in order, %i ms apart, with no wait for outcomes', (intervalMs) => {
    const sim = withProducer({ settings: { 'linger.ms': '5000' } }, 1);
    sim.run({ type: 'producer.send-all', name: 'p', records, intervalMs });
    expect(sim.producer).toMatchObject({ sent: intervalMs ? 1 : 3, acknowledged: 0 });
    sim.advance(6000);
    expect(logOf(sim)).toEqual(records.map(({ key, value }) => [key, value]));
  });

  test('goes on when its producer is changed', () => {
    const sim = withProducer({}, 1);
    sim.run({ type: 'producer.send-all', name: 'p', records, intervalMs: 50 });
    sim.saveProducer({ acks: 1 });
    expect(logOf(sim)).toHaveLength(3);
  });

  test('ends at broken code, and says so', () => {
    const sim = withProducer({ partitioner: '(topic, key, value) => (value === "shipped" ? 9 : 0)' });
    expect(() => sim.run({ type: 'producer.send-all', name: 'p', records })).toThrow('returned 9');
    expect(logOf(sim)).toEqual([['a', 'ordered']]);
  });
});

describe('the pipeline', () => {
  const describePipeline = (sim) => sim.call('describePipeline', { name: 'p' });

  test('counts for each partition agree with the logs', () => {
    const sim = withProducer();
    sim.stream(200, { key: '{{skewed:10}}' });
    expect(sim.producer.acknowledgedByPartition).toEqual([0, 1, 2].map((index) => logOf(sim, index).length));
  });

  test('keyless records linger in one open batch, on the sticky partition', () => {
    const sim = withProducer({ settings: { 'linger.ms': '5000' } });
    expect(describePipeline(sim)).toEqual({ insides: null, trace: null, logs: [] });
    sim.run({ type: 'producer.send-all', name: 'p', records: Array(5).fill({ value: 'v' }) });
    sim.advance(1000);
    const { insides, trace } = describePipeline(sim);
    const partition = insides.stickyPartition;
    expect(insides).toMatchObject({
      usedBytes: 16_384,
      queues: [{ partition, batches: [{ state: 'open', records: 5, ageMs: 1000 }] }],
    });
    expect(trace).toMatchObject({ placed: { partition, choice: 'sticky' }, attempts: [] });
    sim.advance(5000);
    expect(describePipeline(sim)).toMatchObject({
      insides: { usedBytes: 0, queues: [], brokers: [{ sent: 1, inFlight: 0 }] },
      trace: { attempts: [{ batchRecords: 5 }], settled: { receipt: { partition, offset: 4 } } },
    });
  });

  test('a request that gets no answer shows in flight, and then as a retry of the traced record', () => {
    const sim = withProducer({ settings: { 'request.timeout.ms': '1000' } }, 1);
    sim.send('first');
    const brokerId = sim.partition().leader;
    sim.act('freeze', brokerId);
    sim.run({ type: 'producer.send-all', name: 'p', records: [{ value: 'second' }] });
    sim.advance(500);
    expect(describePipeline(sim).insides).toMatchObject({
      queues: [{ batches: [{ state: 'in-flight' }] }],
      brokers: [{ brokerId, inFlight: 1 }],
    });
    sim.until(() => sim.producer.pending === 0);
    const { trace } = describePipeline(sim);
    expect(trace.attempts).toMatchObject([
      { brokerId, errorCode: 'REQUEST_TIMED_OUT' },
      { brokerId: sim.partition().leader },
    ]);
    expect([trace.settled.receipt.offset, sim.producer.retries]).toEqual([1, 1]);
  });
});
