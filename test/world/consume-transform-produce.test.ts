import { beforeAll, expect, test } from 'vitest';
import { preloadSandbox } from '../../src/main/sandbox/load.ts';
import { ErrorCode } from '../../src/shared/error-codes.ts';
import { committed, crashAndRestart, start, withTenRecords } from './consumer-scenes.ts';
import { range, SimWorld } from './sim-world.ts';

const VALUES = range(1, 11).map(String);

beforeAll(preloadSandbox);

function withJob(output = {}, more = {}) {
  const sim = withTenRecords();
  sim.run({ type: 'topic.create', topic: 'out' });
  const job = { shape: 'consume-transform-produce', commit: 'after-work', workMs: 100 };
  sim.saveConsumer({ ...job, output: { topic: 'out', ...output }, ...more });
  return sim;
}

function outputOf(sim: SimWorld, group = 'read_committed') {
  start(sim, { name: group, group, topics: ['out'], settings: { 'isolation.level': group } });
  sim.advance(15_000);
  return sim
    .call('listSinkRows', { group })
    .map(({ value }) => value.data)
    .reverse();
}

test('at least once, a crash repeats records in the output', () => {
  const sim = withJob();
  crashAndRestart(sim, 'after-work');
  expect(outputOf(sim)).toEqual([...VALUES.slice(0, 5), ...VALUES]);
  expect(sim.verdicts).toEqual({ duplicated: 5 });
});

test.each([
  ['after-work', 3],
  ['after-work', 1],
  ['before-work', 3],
])(
  'with a commit %s and %i replicas, the verdicts match the output wherever a crash falls',
  (commit, replicationFactor) => {
    for (let afterMs = 0; afterMs < 6; afterMs++) {
      const sim = withJob({ topic: 'copy' }, { commit, workMs: 0 });
      sim.run({ type: 'topic.create', topic: 'copy', replicationFactor });
      sim.run({ type: 'consumer.start', name: 'c' });
      while (sim.consumer().processed < 2) sim.advance(sim.consumer().memberId ? 1 : 5);
      sim.advance(afterMs);
      sim.run({ type: 'consumer.crash', name: 'c' });
      sim.run({ type: 'consumer.start', name: 'c' });
      sim.advance(15_000);
      const surplus = sim.call('browseRecords', { topic: 'copy' }).records.length - 10;
      expect(sim.verdicts, `${afterMs} ms`).toEqual(
        surplus > 0 ? { duplicated: surplus } : { skipped: -surplus },
      );
    }
  },
);

test.each([
  ['is replicated after the crash is a duplicate', false, ['1', ...VALUES], { duplicated: 1 }],
  ['is truncated before anyone can read it is none', true, VALUES, {}],
])('an unanswered result that %s', (_name, isLeaderKilled, values, verdicts) => {
  const sim = withJob({}, { workMs: 1000 });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.consumer().queued > 0);
  const { leader, replicas } = sim.partition('out');
  for (const nodeId of replicas) if (nodeId !== leader) sim.run({ type: 'net.stall', nodeId });
  sim.until(() => sim.partition('out').logs.some(({ logEndOffset }) => logEndOffset > 0));
  sim.run({ type: 'consumer.crash', name: 'c' });
  if (isLeaderKilled) sim.act('kill', leader);
  sim.until(() => !isLeaderKilled || sim.partition('out').leader !== leader);
  sim.run({ type: 'net.heal' });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(60_000);
  expect([outputOf(sim), sim.verdicts]).toEqual([values, verdicts]);
});

test.each(['before-work', 'after-work', 'after-commit'])(
  'in transactions, a crash %s does no harm',
  (point) => {
    const sim = withJob({ transactional: true }, { settings: { 'max.poll.records': 3 } });
    crashAndRestart(sim, point);
    expect([outputOf(sim), sim.verdicts, committed(sim)]).toEqual([VALUES, {}, 10]);
  },
);

test('in transactions, a crash at any moment does no harm', () => {
  for (let afterMs = 0; afterMs < 36; afterMs += 3) {
    const sim = withJob({ transactional: true }, { workMs: 0, settings: { 'max.poll.records': 5 } });
    sim.run({ type: 'consumer.start', name: 'c' });
    while (sim.consumer().processed === 0) sim.advance(sim.consumer().memberId ? 1 : 5);
    sim.advance(afterMs);
    sim.run({ type: 'consumer.crash', name: 'c' });
    sim.run({ type: 'consumer.start', name: 'c' });
    sim.advance(15_000);
    expect([outputOf(sim), sim.verdicts]).toEqual([VALUES, {}]);
  }
});

test('a failed transaction is aborted and done again, which only read_uncommitted shows', () => {
  const sim = withJob({ transactional: true });
  sim.run({ type: 'request.fail', api: 'TxnOffsetCommit', errorCode: ErrorCode.ILLEGAL_GENERATION });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => committed(sim) === 10);
  expect(outputOf(sim)).toEqual(VALUES);
  expect(outputOf(sim, 'read_uncommitted').length).toBeGreaterThan(10);
  expect(sim.verdicts).toEqual({});
});

test.each([false, true])(
  'a stop in mid-batch neither skips nor repeats; transactional: %s',
  (transactional) => {
    const sim = withJob({ transactional }, { workMs: 500 });
    sim.run({ type: 'consumer.start', name: 'c' });
    sim.until(() => sim.consumer().processed === 4);
    sim.run({ type: 'consumer.stop', name: 'c' });
    expect(committed(sim)).toBe(4);
    sim.run({ type: 'consumer.start', name: 'c' });
    expect([outputOf(sim), sim.verdicts]).toEqual([VALUES, {}]);
  },
);

test('a transform changes records and leaves some out', () => {
  const sim = withJob({
    transform: 'function transform({ value }) { return value % 2 ? null : { value: `#${value}` }; }',
  });
  sim.run({ type: 'consumer.start', name: 'c' });
  expect([outputOf(sim), sim.verdicts]).toEqual([['#2', '#4', '#6', '#8', '#10'], {}]);
});

test.each([false, true])(
  'a transform that throws ends the job and loses nothing; transactional: %s',
  (transactional) => {
    const transform =
      'function transform(record) {\n  if (record.offset === 3) throw new Error("Bad");\n  return record;\n}';
    const sim = withJob({ transactional, transform });
    sim.run({ type: 'consumer.start', name: 'c' });
    sim.until(() => sim.consumer().state === 'failed');
    expect(sim.consumer().lastFailure).toMatchObject({ line: 2 });
    expect(sim.consumer().steps).toEqual(['close', 'work']);
    sim.run({ type: 'consumer.change', name: 'c', output: { topic: 'out', transactional } });
    sim.run({ type: 'consumer.start', name: 'c' });
    expect([outputOf(sim), sim.verdicts]).toEqual([VALUES, {}]);
  },
);

test('a transform that does not load is refused', () => {
  expect(() => withJob({ transform: 'function transform( {' })).toThrow(expect.objectContaining({ line: 1 }));
});
