import { describe, expect, test } from 'vitest';
import { ErrorCode } from '../../src/shared/error-codes.ts';
import { crashAndRestart, withTenRecords } from './consumer-scenes.ts';
import { range, SimWorld } from './sim-world.ts';

const QUEUE = { shape: 'worker-queue', workMs: 300, settings: { 'auto.commit.interval.ms': 500 } };
const ALL = range(0, 10);

describe('a crash at the fifth of ten records', () => {
  test.each([
    [{ commit: 'before-work' }, 'after-work', range(0, 5), { skipped: 5 }],
    [{ commit: 'before-work' }, 'before-work', range(0, 4), { skipped: 6 }],
    [{ commit: 'before-work' }, 'after-commit', [], { skipped: 10 }],
    [{ commit: 'after-work' }, 'after-work', [...range(0, 5), ...ALL], { duplicated: 5 }],
    [{ commit: 'after-work' }, 'before-work', [...range(0, 4), ...ALL], { duplicated: 4 }],
    [{ commit: 'after-work' }, 'after-commit', ALL, {}],
    [{ ...QUEUE }, 'after-work', range(0, 5), { skipped: 5 }],
    [{ ...QUEUE }, 'after-commit', [0], { skipped: 9 }],
    [{ ...QUEUE, commit: 'before-work' }, 'after-work', range(0, 5), { skipped: 5 }],
    [{ ...QUEUE, commit: 'after-work' }, 'after-work', [...range(0, 5), ...ALL], { duplicated: 5 }],
    [{ ...QUEUE, commit: 'after-work' }, 'after-commit', ALL, {}],
    [{ ...QUEUE, shape: 'plain-loop' }, 'after-work', [...range(0, 5), ...ALL], { duplicated: 5 }],
    [
      { workMs: 1500, settings: { 'lab.auto.commit.style': 'librdkafka' } },
      'after-work',
      range(0, 5),
      { skipped: 5 },
    ],
  ])('%j, crashed %s', (spec, point, sink, verdicts) => {
    const sim = withTenRecords();
    sim.saveConsumer(spec);
    crashAndRestart(sim, point);
    expect(sim.sinkOffsets()).toEqual(sink);
    expect(sim.verdicts).toEqual(verdicts);
    expect(sim.state.sinks).toMatchObject([
      { group: 'g', rowCount: sink.length, repeatCount: sink.length - new Set(sink).size },
    ]);
    expect(sim.state.ledger).toMatchObject({ acknowledged: 10, processed: sink.length });
    expect(sim.consumer()).toMatchObject({ state: 'running', armedCrash: null, ghost: null });
    expect(sim.state.groups[0].lag).toMatchObject([
      { topic: 't', partition: 0, committed: 10, highWatermark: 10, lag: 0, stakes: [] },
    ]);
  });

  test('skipped records are named, with the reason', () => {
    const sim = withTenRecords();
    sim.saveConsumer({ commit: 'before-work' });
    crashAndRestart(sim, 'after-work');
    const [finding] = sim.findings;
    expect(finding.cause).toBe(
      'Consumer c polled the records. It committed their offsets before the work was done. ' +
        'Consumer c crashed before it had processed them, and the group goes on after them. ' +
        'Use enable.auto.commit=false, and commit after the work.',
    );
    expect(sim.recordsOf(finding)).toEqual(range(5, 10).map((offset) => [offset, String(offset + 1)]));
    expect(sim.call('listFindingRecords', { findingId: finding.id, skip: 3, limit: 1 })).toMatchObject([
      { offset: 8 },
    ]);
  });

  test('a record that is processed three times counts once', () => {
    const sim = withTenRecords();
    sim.saveConsumer({ commit: 'after-work' });
    for (const atRecord of [5, 3]) {
      sim.run({ type: 'consumer.arm', name: 'c', crash: { point: 'after-work', atRecord } });
      sim.run({ type: 'consumer.start', name: 'c' });
      sim.until(() => sim.consumer().state === 'crashed');
    }
    expect(sim.consumer()).toMatchObject({
      ghost: { expiresInMs: 6000 },
      progress: [{ fetched: 10, processed: 3 }],
    });
    sim.run({ type: 'consumer.start', name: 'c' });
    sim.until(() => sim.sinkOffsets().length === 18);
    expect(sim.findings).toMatchObject([
      { verdict: 'duplicated', count: 5, subject: { type: 'group', name: 'g' } },
    ]);
    expect(sim.findings[0].cause).toMatch(
      /^Consumer c had the records, but crashed before their offsets were committed/,
    );
  });
});

test.each(
  ['auto', 'before-work', 'after-work'].flatMap((commit) =>
    ['plain-loop', 'worker-queue'].map((shape) => ({ commit, shape })),
  ),
)('stopping, changing and quitting in mid-batch neither skip nor repeat: %j', (mode) => {
  const sim = withTenRecords({ saved: true });
  const spec = { ...QUEUE, ...mode, workMs: 1000 };
  sim.saveConsumer(spec);
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.sinkOffsets().length === 2);
  expect(sim.verdicts).toEqual({});
  sim.run({ type: 'consumer.restart', name: 'c' });
  sim.until(() => sim.sinkOffsets().length === 4);
  sim.saveConsumer({ ...spec, settings: { 'max.poll.records': 4 } });
  sim.until(() => sim.sinkOffsets().length === 6);
  sim.reopen();
  sim.advance(60_000);
  expect(sim.sinkOffsets()).toEqual(ALL);
  expect(sim.verdicts).toEqual({});
});

test('a member that is too slow is dropped, and both process its batch', () => {
  const sim = withTenRecords();
  sim.saveConsumer({ commit: 'after-work', workMs: 2000, settings: { 'max.poll.interval.ms': 7000 } });
  sim.saveConsumer({ name: 'd', commit: 'after-work' });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.consumer().queued > 0);
  sim.run({ type: 'consumer.start', name: 'd' });
  sim.advance(60_000);
  expect(sim.findings).toMatchObject([{ verdict: 'duplicated', count: 10, cure: 'poll-in-time' }]);
  expect(sim.consumer().lastFailure).not.toBeNull();
});

test('members share the partitions, and a long worker queue is bounded', () => {
  const sim = new SimWorld();
  sim.run({ type: 'topic.create', topic: 't', partitions: 4 });
  sim.saveProducer();
  for (const name of ['c', 'd']) {
    sim.saveConsumer({ name, shape: 'worker-queue', commit: 'after-work', workMs: 1 });
    sim.run({ type: 'consumer.start', name });
  }
  sim.until(() => sim.state.consumers.every(({ assignment }) => assignment.length === 2));
  sim.stream(16_000, { key: '{{n}}', recordsPerSecond: 100_000 });
  sim.until(() => {
    expect(sim.consumer().queued).toBeLessThanOrEqual(5500);
    return sim.state.ledger.processed === 16_000;
  });
  sim.advance(1000);
  expect(sim.verdicts).toEqual({});
  expect(sim.state.groups[0].lag.map(({ lag }) => lag)).toEqual([0, 0, 0, 0]);
  expect(sim.call('listSinkRows', { group: 'g', skip: 499, limit: 3 }).map(({ id }) => id)).toEqual([
    15_501, 15_500, 15_499,
  ]);
});

test('a consumer with nowhere to start fails, and says why', () => {
  const sim = withTenRecords();
  sim.saveConsumer({ settings: { 'auto.offset.reset': 'none' } });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.consumer().state === 'failed');
  expect(sim.consumer().lastFailure?.message).toMatch(/offset/);
});

test('clearing a sink clears its findings, and a restart brings none back', () => {
  const sim = withTenRecords();
  sim.saveConsumer({ commit: 'before-work' });
  crashAndRestart(sim, 'after-work');
  sim.run({ type: 'sink.clear', group: 'g' });
  sim.run({ type: 'consumer.restart', name: 'c' });
  sim.send('more');
  sim.advance(10_000);
  expect([sim.sinkOffsets(), sim.verdicts]).toEqual([[10], {}]);
});

test('bad settings and names are refused, and leave the consumer as it was', () => {
  const sim = withTenRecords();
  sim.saveConsumer();
  const before = sim.state.consumers;
  expect(() => sim.saveConsumer({ settings: { 'max.poll.record': 1 } })).toThrow(/max\.poll\.record/);
  expect(() => sim.saveConsumer({ settings: { 'group.id': 'h' } })).toThrow(/group\.id cannot be set/);
  expect(() => sim.saveConsumer({ name: 'p' })).toThrow(/taken/);
  expect(() => sim.saveConsumer({ name: 'outside' })).toThrow(/own use/);
  expect(() => sim.run({ type: 'consumer.start', name: 'x' })).toThrow('There is no consumer named x.');
  expect(sim.state.consumers).toEqual(before);
});

describe('after a restart', () => {
  test('actors, sinks and findings are as they were', () => {
    const sim = withTenRecords({ saved: true });
    sim.saveConsumer({ commit: 'before-work' });
    crashAndRestart(sim, 'after-work');
    sim.saveConsumer({ name: 'gone' });
    sim.run({ type: 'consumer.delete', name: 'gone' });
    sim.run({ type: 'consumer.arm', name: 'c', crash: { point: 'before-work', atRecord: 7 } });
    const view = () => {
      const { producers, consumers, sinks, ledger } = sim.state;
      const actors = [
        producers.map(({ spec }) => spec),
        consumers.map(({ spec, state, armedCrash }) => [spec, state, armedCrash]),
      ];
      return [
        actors,
        sinks,
        { ...ledger, revision: 0 },
        sim.findings,
        sim.call('listSinkRows', { group: 'g' }),
      ];
    };
    const before = view();
    sim.reopen();
    sim.advance(30_000);
    expect(view()).toEqual(before);
  });

  test.each(['auto', 'before-work', 'after-work'])(
    'from kill -9, the ledger agrees with the sink: %s',
    (commit) => {
      const sim = new SimWorld({ saved: true });
      sim.createTopic();
      sim.saveProducer();
      sim.stream(300);
      sim.saveConsumer({
        commit,
        workMs: 20,
        settings: { 'max.poll.records': 25, 'auto.commit.interval.ms': 300 },
      });
      sim.run({ type: 'consumer.start', name: 'c' });
      for (const rowCount of [40, 110, 170, 240]) {
        sim.until(() => sim.sinkOffsets().length >= rowCount);
        sim.killAndReopen();
      }
      sim.advance(60_000);
      const counts = Map.groupBy(sim.sinkOffsets(), (offset) => offset);
      const offsetsOf = (verdict) =>
        sim
          .call('listFindings', { verdict })
          .flatMap(({ ranges }) => ranges.flatMap((part) => range(part.startOffset, part.endOffset)));
      expect(offsetsOf('skipped')).toEqual(range(0, 300).filter((offset) => !counts.has(offset)));
      expect(offsetsOf('duplicated')).toEqual(
        range(0, 300).filter((offset) => counts.get(offset)?.[1] !== undefined),
      );
      expect(Object.keys(sim.verdicts)).toEqual([commit === 'before-work' ? 'skipped' : 'duplicated']);
    },
  );
});

test('a failed commit is shown until the next one succeeds', () => {
  const sim = withTenRecords();
  sim.saveConsumer({ commit: 'after-work' });
  sim.run({ type: 'request.fail', api: 'OffsetCommit', errorCode: ErrorCode.INVALID_COMMIT_OFFSET_SIZE });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.consumer().lastFailure);
  sim.send('one more');
  sim.until(() => sim.state.groups[0].lag[0].committed === 11);
  sim.advance(100);
  expect(sim.consumer().lastFailure).toBeNull();
});
