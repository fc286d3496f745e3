import { expect, test } from 'vitest';
import { FAREWELL_MS } from '../../src/main/world/context.ts';
import { logOf, withProducer } from './producer-support.ts';
import { range } from './sim-world.ts';

const settings = { 'transactional.id': 'billing' };

function transactional(options?) {
  const sim = withProducer({ settings }, 1, options);
  const step = (type, name = 'p') => sim.run({ type: `producer.${type}`, name });
  const read = (isolation = 'read_committed') => logOf(sim, 0, isolation).map(([, value]) => value);
  const start = (stream) =>
    sim.run({ type: 'producer.start', name: 'p', stream: { value: '{{n}}', ...stream } });
  return { sim, step, read, start };
}

test('a committed reader sees only what was committed, and an abort is no finding', () => {
  const { sim, step, read } = transactional();
  expect(() => sim.send('early')).toThrow('Cannot send a record');
  step('begin');
  sim.send('aborted');
  step('abort');
  step('begin');
  sim.run({ type: 'producer.send-all', name: 'p', records: [{ value: 'never sent' }] });
  step('abort');
  step('begin');
  sim.run({
    type: 'producer.send-all',
    name: 'p',
    records: [{ value: 'a' }, { value: 'b' }],
    intervalMs: 100,
  });
  step('commit');
  expect([read(), read('read_uncommitted')]).toEqual([
    ['a', 'b'],
    ['aborted', 'a', 'b'],
  ]);
  expect(sim.producer.transaction).toMatchObject({ state: 'ready', records: 2, committed: 1, aborted: 2 });
  expect(sim.verdicts).toEqual({});
});

test('a second producer with the id fences the first, until that is restarted', () => {
  const { sim, step, read } = transactional();
  sim.saveProducer(settings, { name: 'q' });
  step('begin');
  sim.send('zombie');
  step('begin', 'q');
  expect(() => step('commit')).toThrow('A newer producer has the transactional id billing');
  expect(sim.producer.transaction.state).toBe('fenced');
  expect(() => step('begin')).toThrow('A newer producer');
  step('crash');
  step('begin');
  sim.send('alive');
  step('commit');
  expect([read(), sim.verdicts]).toEqual([['alive'], {}]);
});

test('a stream commits every so many records, and aborts every so many transactions', () => {
  const { sim, read } = transactional();
  sim.stream(10, { commitEvery: 3, abortEvery: 3 });
  expect(read()).toEqual(['1', '2', '3', '4', '5', '6', '10']);
  expect(read('read_uncommitted')).toHaveLength(10);
  expect(sim.producer).toMatchObject({ lastFailure: null, transaction: { committed: 3, aborted: 1 } });
});

test('a stream that is fenced stops, and says why', () => {
  const { sim, step, start } = transactional();
  sim.saveProducer(settings, { name: 'q' });
  start({ commitEvery: 100 });
  sim.advance(1000);
  step('begin', 'q');
  sim.until(() => sim.producer.state === 'idle');
  expect(sim.producer).toMatchObject({
    transaction: { state: 'fenced' },
    lastFailure: { message: expect.stringContaining('A newer producer') },
  });
});

test.each(['stop', 'change', 'quit', 'restart'])(
  'a stream loses no record to a %s in mid-transaction',
  (what) => {
    const { sim, step, read, start } = transactional({ saved: true });
    start({ commitEvery: 100, count: 20 });
    sim.until(() => sim.producer.sent >= 5);
    const { sent } = sim.producer;
    if (what === 'stop') step('stop');
    if (what === 'change') sim.saveProducer({ ...settings, 'linger.ms': 1 });
    if (what === 'quit') sim.reopen();
    if (what === 'restart') start({ commitEvery: 100, count: 20 - sent, value: `{{seq:${sent + 1}}}` });
    sim.advance(5000);
    expect(read()).toEqual(range(1, (['stop', 'quit'].includes(what) ? sent : 20) + 1).map(String));
  },
);

test("a crashed stream's transaction holds readers up until a new process aborts it", () => {
  const { sim, step, read, start } = transactional();
  start({ commitEvery: 100 });
  sim.until(() => sim.producer.acknowledged >= 2);
  step('crash');
  expect(read()).toEqual([]);
  sim.stream(1, { commitEvery: 1, value: 'after' });
  expect(read()).toEqual(['after']);
});

test('a step that cannot be taken is refused with the reason', () => {
  const { sim, step, start } = transactional();
  expect(() => start({})).toThrow('Begin a transaction first');
  expect(() => start({ abortEvery: 2 })).toThrow('needs commitEvery');
  step('begin');
  expect(() => start({ commitEvery: 1 })).toThrow('Commit or abort the open transaction first.');
  step('commit');
  start({ commitEvery: 5 });
  expect(() => step('commit')).toThrow('The stream runs its own transactions.');
  sim.saveProducer({}, { name: 'plain' });
  expect(() => step('begin', 'plain')).toThrow('Transactions need a transactional.id');
});

test('deleting a producer does not wait out a coordinator that cannot abort its transaction', () => {
  const { sim, step } = transactional();
  step('begin');
  sim.send('open');
  sim.act('kill', 0, 1, 2);
  const startMs = sim.clock.nowMs();
  step('delete');
  expect(sim.clock.nowMs() - startMs).toBeLessThanOrEqual(FAREWELL_MS);
});
