import { describe, expect, test } from 'vitest';
import { MAX_SINK_WRITES } from '../../src/shared/actors/sink.ts';
import { MAX_KEYS } from '../../src/main/world/consumers/sink.ts';
import { crashAndRestart, start, withTenRecords } from './consumer-scenes.ts';
import { range, SimWorld } from './sim-world.ts';

const ALL = range(0, 10);
const sinkOf = (sim: SimWorld) => sim.state.sinks[0];

describe('a sink that goes down after three writes', () => {
  test.each([
    [{}, ALL, {}],
    [{ shape: 'worker-queue' }, ALL, {}],
    [{ onSinkError: 'crash' }, [0, 1, 2, ...ALL], { duplicated: 3 }],
    [{ onSinkError: 'crash', sink: 'store-offset' }, ALL, {}],
    [{ onSinkError: 'close' }, [0, 1, 2], { skipped: 7 }],
    [{ onSinkError: 'close', shape: 'worker-queue' }, [0, 1, 2], { skipped: 7 }],
    [{ onSinkError: 'close', commit: 'after-work' }, [0, 1, 2, ...ALL], { duplicated: 3 }],
    [{ shape: 'swallowed-error' }, [0, 1, 2], { skipped: 7 }],
    [{ shape: 'swallowed-error', commit: 'after-work' }, [0, 1, 2], { skipped: 7 }],
  ])('%j', (spec, rows, verdicts) => {
    const sim = withTenRecords();
    start(sim, spec);
    sim.run({ type: 'sink.down', group: 'g', afterWrites: 3 });
    sim.advance(20_000);
    expect(sinkOf(sim)).toMatchObject({ isDown: true, rowCount: 3 });
    sim.run({ type: 'sink.up', group: 'g' });
    sim.run({ type: 'consumer.start', name: 'c' });
    sim.advance(30_000);
    expect([sim.sinkOffsets(), sim.verdicts]).toEqual([rows, verdicts]);
  });
});

test('a swallowed error skips exactly the refused writes', () => {
  const sim = withTenRecords();
  start(sim, { shape: 'swallowed-error' });
  sim.run({ type: 'sink.down', group: 'g', afterWrites: 3, forWrites: 2 });
  sim.advance(20_000);
  expect(sim.sinkOffsets()).toEqual([0, 1, 2, ...range(5, 10)]);
  expect(sinkOf(sim)).toMatchObject({ isDown: false, refusedCount: 2 });
  expect(sim.findings).toMatchObject([
    { verdict: 'skipped', cure: 'retry-failed-work', ranges: [{ startOffset: 3, endOffset: 5 }] },
  ]);
});

test('a consumer that is stopped while it retries gives the record back', () => {
  const sim = withTenRecords();
  start(sim);
  sim.run({ type: 'sink.down', group: 'g', afterWrites: 3 });
  sim.until(() => sim.consumer().steps.includes('sink-error'));
  sim.run({ type: 'consumer.restart', name: 'c' });
  sim.run({ type: 'sink.up', group: 'g' });
  sim.advance(20_000);
  expect([sim.sinkOffsets(), sim.verdicts]).toEqual([ALL, {}]);
});

describe('a crash after the fifth record', () => {
  test.each([
    ['an upsert absorbs the repeats', { sink: 'upsert' }, '{{n}}', { rowCount: 10, absorbedCount: 5 }, {}],
    [
      'an upsert needs keys',
      { sink: 'upsert' },
      undefined,
      { rowCount: 15, repeatCount: 5 },
      { duplicated: 5 },
    ],
    ['long keys are told apart', { sink: 'upsert' }, `${'k'.repeat(300)}{{n}}`, { rowCount: 10 }, {}],
    ['a stored offset repeats nothing', { sink: 'store-offset' }, undefined, { writeCount: 10 }, {}],
    [
      'a stored offset skips nothing',
      { sink: 'store-offset', commit: 'before-work' },
      undefined,
      { writeCount: 10 },
      {},
    ],
  ])('%s', (_name, spec, key, counts, verdicts) => {
    const sim = withTenRecords({}, { key });
    sim.saveConsumer({ commit: 'after-work', ...spec });
    crashAndRestart(sim, 'after-work');
    expect(sinkOf(sim)).toMatchObject(counts);
    expect(sim.verdicts).toEqual(verdicts);
    expect(sim.sinkOffsets().slice(-10)).toEqual(ALL);
  });
});

test('a stored offset turns away the work of a member that the group has dropped', () => {
  const sim = withTenRecords();
  const spec = { commit: 'after-work', sink: 'store-offset' };
  start(sim, { ...spec, workMs: 2000, settings: { 'max.poll.interval.ms': 7000 } });
  sim.until(() => sim.consumer().queued > 0);
  start(sim, { ...spec, name: 'd' });
  sim.advance(60_000);
  expect([sim.sinkOffsets(), sim.verdicts]).toEqual([ALL, {}]);
  expect(sinkOf(sim).absorbedCount).toBeGreaterThan(0);
});

test('an offset stored for a deleted topic does not hide its successor', () => {
  const sim = withTenRecords();
  start(sim, { sink: 'store-offset' });
  sim.until(() => sinkOf(sim).rowCount === 10);
  sim.run({ type: 'consumer.stop', name: 'c' });
  sim.run({ type: 'topic.delete', topic: 't' });
  sim.advance(5000);
  sim.createTopic();
  sim.stream(12);
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(20_000);
  expect(sim.sinkOffsets()).toEqual([...ALL, ...range(0, 12)]);
});

test('an upsert keeps one row for each key, across restarts, and its writes stay in order', () => {
  const sim = new SimWorld({ saved: true });
  const send = (key, value) => sim.run({ type: 'producer.send', name: 'p', record: { key, value } });
  const values = (method, page = {}) =>
    sim.call(method, { group: 'g', ...page }).map(({ value }) => value.data);
  sim.createTopic();
  sim.saveProducer();
  start(sim, { sink: 'upsert' });
  for (const value of ['a1', 'b1', 'a2', 'c1']) send(value[0], value);
  sim.until(() => sinkOf(sim).writeCount === 4);
  sim.reopen();
  send('b', 'b2');
  sim.until(() => sinkOf(sim).writeCount === 5);
  expect(sinkOf(sim)).toMatchObject({ rowCount: 3, absorbedCount: 0 });
  expect(values('listSinkRows')).toEqual(['b2', 'c1', 'a2']);
  expect(values('listSinkRows', { skip: 2 })).toEqual(['a2']);
  expect(values('listSinkWrites')).toEqual(['b2', 'c1', 'a2', 'b1', 'a1']);
});

test('an upsert finds a key from before the writes that are kept', () => {
  const sim = new SimWorld({ racks: ['a'], saved: true });
  sim.run({ type: 'topic.create', topic: 't' });
  sim.saveProducer();
  sim.stream(MAX_SINK_WRITES + 10, { key: '{{n}}', recordsPerSecond: 100_000 });
  start(sim, { sink: 'upsert', workMs: 0 });
  sim.until(() => sinkOf(sim).writeCount === MAX_SINK_WRITES + 10);
  sim.reopen();
  sim.stream(5, { key: '{{n}}' });
  sim.until(() => sinkOf(sim).writeCount === MAX_SINK_WRITES + 15);
  expect(sinkOf(sim).rowCount).toBe(MAX_SINK_WRITES + 10);
});

test('a key that was appended and then upserted is still found after the writes that are kept', () => {
  const sim = new SimWorld({ racks: ['a'] });
  const write = (sink, count, key) => {
    const expected = sinkOf(sim).writeCount + count;
    sim.run({ type: 'consumer.change', name: 'c', sink });
    sim.stream(count, { key, recordsPerSecond: 100_000 });
    sim.until(() => sinkOf(sim).writeCount === expected);
    return sinkOf(sim).rowCount;
  };
  sim.run({ type: 'topic.create', topic: 't' });
  sim.saveProducer();
  start(sim, { workMs: 0 });
  expect([write('append', 1, 'k'), write('upsert', 1, 'k')]).toEqual([1, 1]);
  const rowCount = write('append', MAX_SINK_WRITES + 1, undefined);
  expect(write('upsert', 1, 'k')).toBe(rowCount);
});

test('a sink with no room for another key stops its consumer, which skips and repeats nothing', () => {
  const sim = new SimWorld({ saved: true });
  sim.createTopic();
  sim.saveProducer();
  sim.stream(1, { key: 'a' });
  start(sim, { sink: 'upsert' });
  sim.until(() => sinkOf(sim).writeCount === 1);
  sim.reopen(`UPDATE sink_totals SET json = json_set(json, '$.keyCount', ${MAX_KEYS - 1})`);
  for (const key of 'baca') sim.stream(1, { key });
  sim.until(() => sim.consumer().state === 'failed');
  expect(sim.consumer().lastFailure.message).toContain('is full, with 10,000,000 keys');
  expect([sinkOf(sim).writeCount, sinkOf(sim).rowCount, sim.verdicts]).toEqual([3, 2, {}]);
  sim.run({ type: 'sink.clear', group: 'g' });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(30_000);
  expect([sim.sinkOffsets(), sim.verdicts]).toEqual([[3, 4], {}]);
});

test('a sink that was down is down when the cluster is opened again', () => {
  const sim = new SimWorld({ saved: true });
  sim.saveConsumer();
  sim.run({ type: 'sink.down', group: 'g' });
  sim.reopen();
  expect(sinkOf(sim).isDown).toBe(true);
});

test('stored offsets outlive a kill of Brokerlab', () => {
  const sim = withTenRecords({ saved: true });
  start(sim, { sink: 'store-offset', workMs: 1000 });
  sim.until(() => sinkOf(sim).rowCount === 5);
  sim.advance(500);
  sim.killAndReopen();
  expect(sinkOf(sim).offsets).toEqual([{ topic: 't', partition: 0, offset: 5 }]);
  sim.advance(30_000);
  expect([sim.sinkOffsets(), sim.verdicts]).toEqual([ALL, {}]);
});

test('a group with no consumer has no sink to take down', () => {
  expect(() => new SimWorld().run({ type: 'sink.down', group: 'g' })).toThrow('has no sink');
});
