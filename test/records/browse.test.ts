import { expect, test } from 'vitest';
import { range, SimWorld } from '../world/sim-world.ts';
import { consume, offsetsOf, producerOf, T0, untidyWorld, write } from './support.ts';

function pageThrough(sim: SimWorld, request, isBackward: boolean) {
  const pages = [sim.call('browseRecords', { ...request, from: isBackward ? 'latest' : 'earliest' })];
  for (let last = pages[0]; isBackward ? last.hasEarlier : last.hasLater; last = pages.at(-1)) {
    const from = isBackward ? { before: last.startOffsets } : { after: last.endOffsets };
    pages.push(sim.call('browseRecords', { ...request, from }));
  }
  return (isBackward ? pages.reverse() : pages).flatMap(({ records }) => records);
}

function search(sim: SimWorld, filter, limit = 100) {
  const steps = [sim.call('searchRecords', { topic: 't', filter, limit })];
  while (steps.at(-1).remaining.length > 0)
    steps.push(sim.call('searchRecords', { topic: 't', filter, limit, ranges: steps.at(-1).remaining }));
  const sum = (field) => steps.reduce((total, step) => total + step[field], 0);
  return {
    offsets: offsetsOf(steps.flatMap(({ matches }) => matches)),
    records: sum('records'),
    covered: sum('offsets'),
  };
}

const countOf = (sim: SimWorld, span = {}) => sim.call('countRecords', { of: [{ ...T0, ...span }] })[0];

test.each([1, 2])(
  'pages, searches and counts agree with consumers, over compaction and transactions: seed %i',
  (seed) => {
    const sim = untidyWorld(seed);
    const [all, committed] = ['read_uncommitted', 'read_committed'].map((level) => consume(sim, level));
    const [{ lastStableOffset, highWatermark }] = sim.call('describeReplicas', T0);
    expect(all.length).toBeLessThan(highWatermark - 200);
    expect(committed.length).toBeLessThan(all.length);

    const paged = pageThrough(sim, { ...T0, limit: 37 }, false);
    expect(offsetsOf(paged)).toEqual(offsetsOf(all));
    expect(pageThrough(sim, { ...T0, limit: 37 }, true)).toEqual(paged);
    const stable = paged.filter(({ offset, fate }) => offset < lastStableOffset && fate !== 'aborted');
    expect(offsetsOf(stable)).toEqual(offsetsOf(committed));
    expect(paged.find(({ fate }) => fate === 'open').offset).toBe(lastStableOffset);

    const matching = offsetsOf(all.filter(({ value }) => value.includes('value 1')));
    expect(search(sim, { text: 'VALUE 1' }, 7)).toEqual({
      offsets: matching,
      records: all.length,
      covered: highWatermark,
    });

    expect(countOf(sim)).toEqual({
      records: committed.length,
      unstableOffsets: highWatermark - lastStableOffset,
      state: 'exact',
    });
    for (const startOffset of range(0, 40).map((step) => (step * 397) % highWatermark)) {
      const endOffset = startOffset + 500;
      const within = committed.filter(({ offset }) => offset >= startOffset && offset < endOffset);
      expect(countOf(sim, { startOffset, endOffset }).records).toBe(within.length);
    }
  },
);

test('looking at everything leaves a run as it was, and needs no time to pass', () => {
  const run = (looks: boolean) => {
    const sim = untidyWorld(3);
    const before = sim.clock.nowMs();
    if (looks) {
      pageThrough(sim, { topic: 't', markers: true }, true);
      search(sim, { text: 'key 4' });
      countOf(sim);
      sim.call('browseRecords', { ...T0, from: { timestampMs: sim.clock.wallMs() - 5000 } });
      sim.call('walkToOffset', { ...T0, offset: 700, brokerId: 1 });
      sim.call('listOddOffsets', { ...T0, offsets: range(0, 50) });
    }
    expect(sim.clock.nowMs()).toBe(before);
    sim.act('kill', 0);
    sim.advance(30_000);
    return [sim.state, sim.call('listEvents', {})];
  };
  expect(run(true)).toEqual(run(false));
});

test('a whole topic is merged by time, in both directions and from any time', () => {
  const sim = new SimWorld();
  sim.run({ type: 'topic.create', topic: 't', partitions: 4 });
  write(
    sim,
    range(0, 90).map((n) => ({ partition: (n * n) % 3, value: String(n), timestampMs: 1000 + 10 * n })),
  );
  const numbers = (records) => records.map(({ value }) => Number(value.data));
  for (const isBackward of [false, true])
    expect(numbers(pageThrough(sim, { topic: 't', limit: 7 }, isBackward))).toEqual(range(0, 90));
  const at = (timestampMs) => sim.call('browseRecords', { topic: 't', from: { timestampMs }, limit: 3 });
  expect(numbers(at(1495).records)).toEqual([50, 51, 52]);
  expect(at(5000)).toMatchObject({ records: [], hasEarlier: true, hasLater: false });
});

test('a search takes its text literally, in the fields and the case that are asked for', () => {
  const sim = new SimWorld();
  sim.createTopic();
  write(sim, [
    { key: 'user-1', value: 'a.c' },
    { key: 'user-10', value: 'abc USER-1' },
    { value: Buffer.concat([Buffer.of(0xe4), Buffer.from('订单 École')]) },
    { value: '', headers: [{ key: 'trace', value: 'user-1' }] },
  ]);
  const found = (text, more = {}) => search(sim, { text, ...more }).offsets;
  expect(found('user-1')).toEqual([0, 1, 3]);
  expect(found('user-1', { whole: true })).toEqual([0, 3]);
  expect(found('user-1', { fields: ['value'] })).toEqual([1]);
  expect(found('user-1', { fields: ['value'], matchCase: true })).toEqual([]);
  expect([found('a.c'), found('订单'), found('école'), found('TRACE'), found('(')]).toEqual([
    [0],
    [2],
    [2],
    [3],
    [],
  ]);
});

test('a search owns up to what was deleted before it got there', () => {
  const sim = new SimWorld();
  sim.createTopic();
  write(sim, Array(10).fill({ value: 'v' }));
  const request = { topic: 't', filter: { text: 'v' } };
  const { remaining: ranges } = sim.call('searchRecords', { ...request, limit: 2 });
  sim.run({ type: 'topic.delete-records', ...T0, before: 7 });
  const step = sim.call('searchRecords', { ...request, ranges });
  expect(step).toMatchObject({ records: 3, offsets: 8, deletedOffsets: 5, remaining: [] });
  expect(countOf(sim).records).toBe(3);
  expect(() => sim.run({ type: 'topic.delete-records', ...T0, before: 11 })).toThrow(/range/i);
  sim.run({ type: 'topic.delete-records', topic: 't' });
  expect(countOf(sim).records).toBe(0);
});

test('large records make short pages and a count in several calls, and none is missed', () => {
  const sim = new SimWorld({ racks: ['a'], saved: true });
  sim.createTopic({}, [0]);
  write(sim, Array(24).fill({ value: 'x'.repeat(900_000) }));
  expect(countOf(sim)).toMatchObject({ records: 24, state: 'exact' });
  sim.reopen();
  expect(sim.call('browseRecords', T0).records.length).toBeLessThan(24);
  for (const isBackward of [false, true])
    expect(offsetsOf(pageThrough(sim, T0, isBackward))).toEqual(range(0, 24));
  expect(range(0, 3).map(() => countOf(sim).state)).toEqual(['counting', 'counting', 'exact']);
  const read = (whole) => sim.call('readRecord', { ...T0, offset: 3, whole }).record.value;
  expect([read(false).truncated, read(true).data.length]).toEqual([true, 900_000]);
});

test('commits, groups, transactions and markers are shown decoded, and searched so', () => {
  const sim = new SimWorld();
  sim.createTopic();
  const producer = producerOf(sim, { 'transactional.id': 'x' });
  producer.beginTransaction();
  producer.send({ ...T0, value: 'v' });
  sim.clock.run(producer.commitTransaction());
  sim.saveConsumer();
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(10_000);
  const decoded = (topic, format) =>
    sim
      .call('browseRecords', { topic, markers: true })
      .records.filter((record) => record.format === format)
      .map(({ partition, offset }) => sim.call('readRecord', { topic, partition, offset }).record)
      .map(({ key, value }) => [JSON.parse(key.data), JSON.parse(value.data)]);

  expect(decoded('t', 'EndTxnMarker')).toMatchObject([[{ type: 'COMMIT' }, { coordinatorEpoch: 0 }]]);
  expect(decoded('__transaction_state', 'TransactionLog').map(([, { state }]) => state)).toEqual([
    'Empty',
    'Ongoing',
    'PrepareCommit',
    'CompleteCommit',
  ]);
  expect(decoded('__consumer_offsets', 'OffsetCommit').at(-1)).toMatchObject([
    { groupId: 'g', ...T0 },
    { offset: 2 },
  ]);
  expect(decoded('__consumer_offsets', 'GroupMetadata').at(-1)[1].members).toMatchObject([
    {
      clientId: 'c',
      subscription: { topics: ['t'] },
      assignment: { assignedPartitions: [{ partitions: [0] }] },
    },
  ]);
  const filter = { text: 'PrepareCommit' };
  expect(sim.call('searchRecords', { topic: '__transaction_state', filter }).matches).toHaveLength(1);
});

test('a record is sent again to the byte', () => {
  const sim = new SimWorld();
  sim.createTopic();
  write(sim, [{ key: Buffer.of(0xff), value: null, headers: [{ key: 'h', value: Buffer.of(0, 0xfe) }] }]);
  sim.run({ type: 'topic.send-again', ...T0, offset: 0 });
  const [first, second] = consume(sim, 'read_committed').map(({ key, value, headers }) => ({
    key,
    value,
    headers,
  }));
  expect(second).toEqual(first);
  expect(sim.verdicts).toEqual({});
  expect(() => sim.run({ type: 'topic.send-again', ...T0, offset: 2 })).toThrow(
    't-0 has no record at offset 2.',
  );
});
