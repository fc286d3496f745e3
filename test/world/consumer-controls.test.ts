import { describe, expect, test } from 'vitest';
import { ErrorCode } from '../../src/shared/error-codes.ts';
import { committed, start, withTenRecords } from './consumer-scenes.ts';
import { range, SimWorld } from './sim-world.ts';

const ALL = range(0, 10);

test('a shorter work time reaches the record in hand, with no rebalance', () => {
  const sim = withTenRecords();
  start(sim, { workMs: 200_000 });
  sim.until(() => sim.consumer().queued === 10);
  const { memberId, steps } = sim.consumer();
  expect(steps).toEqual(['work']);
  sim.run({ type: 'consumer.change', name: 'c', workMs: 10 });
  sim.advance(200);
  expect(sim.consumer()).toMatchObject({ memberId, processed: 10, steps: ['poll'] });
});

test.each(['java', 'librdkafka'])('the commit interval moves both ways, with no rebalance: %s', (style) => {
  const sim = withTenRecords();
  const change = (ms) =>
    sim.run({ type: 'consumer.change', name: 'c', settings: { 'auto.commit.interval.ms': `${ms}` } });
  start(sim, { settings: { 'lab.auto.commit.style': style } });
  sim.until(() => sim.consumer().processed === 10);
  const { memberId } = sim.consumer();
  change(60_000);
  sim.advance(20_000);
  expect(committed(sim)).toBeNull();
  change(100);
  sim.advance(200);
  expect([committed(sim), sim.consumer().memberId]).toEqual([10, memberId]);
});

test.each([
  ['async', 10, {}],
  ['async-retry', 5, { duplicated: 5 }],
])('only a retried asynchronous commit can move the group back: %s', (commitCall, offset, verdicts) => {
  for (const workMs of [0, 300]) {
    const sim = withTenRecords();
    sim.run({ type: 'request.fail', api: 'OffsetCommit', errorCode: ErrorCode.COORDINATOR_LOAD_IN_PROGRESS });
    start(sim, { commit: 'after-work', commitCall, workMs, settings: { 'max.poll.records': 5 } });
    sim.advance(15_000);
    expect(committed(sim)).toBe(offset);
    sim.run({ type: 'consumer.crash', name: 'c' });
    sim.run({ type: 'consumer.start', name: 'c' });
    sim.advance(30_000);
    expect(sim.verdicts).toEqual(verdicts);
  }
});

describe('a seek', () => {
  test.each([
    ['plain-loop', 8, [0, 1, 2, 8, 9], { skipped: 5 }],
    ['worker-queue', 8, [0, 1, 2, 8, 9], { skipped: 5 }],
    ['plain-loop', 'latest', [0, 1, 2], { skipped: 7 }],
    ['plain-loop', 'earliest', [0, 1, 2, ...ALL], { duplicated: 3 }],
  ])('in mid-batch drops what is in hand: %s, to %s', (shape, to, rows, verdicts) => {
    const sim = withTenRecords();
    start(sim, { shape, commit: 'after-work', workMs: 1000 });
    sim.until(() => sim.consumer().processed === 3);
    sim.run({ type: 'consumer.seek', name: 'c', to });
    sim.advance(20_000);
    expect([sim.sinkOffsets(), sim.verdicts]).toEqual([rows, verdicts]);
  });

  test('needs a running consumer that has the partition', () => {
    const sim = withTenRecords();
    const seek = () => sim.run({ type: 'consumer.seek', name: 'c', to: 0, partition: 3 });
    sim.saveConsumer();
    expect(seek).toThrow('is not running');
    start(sim);
    sim.until(() => sim.consumer().processed === 10);
    expect(seek).toThrow('can seek only in t-0.');
  });
});

test.each([
  ['range', ['joining', 'revoked']],
  ['cooperative-sticky', ['joining']],
])('a copy joins the group, and only an eager member pauses for it: %s', (assignor, causes) => {
  const sim = new SimWorld();
  sim.run({ type: 'topic.create', topic: 't', partitions: 2 });
  start(sim, { settings: { 'partition.assignment.strategy': assignor, 'group.instance.id': 'one' } });
  sim.until(() => sim.consumer().assignment.length === 2);
  sim.run({ type: 'consumer.copy', name: 'c', as: 'd' });
  sim.until(() => sim.state.consumers.every(({ assignment }) => assignment.length === 1));
  expect(sim.consumer().pauses.map(({ cause }) => cause)).toEqual(causes);
  expect(sim.consumer('d').spec.settings['group.instance.id']).toBe('d');
  expect(() => sim.run({ type: 'consumer.copy', name: 'c', as: 'd' })).toThrow('already');
});

test('a consumer says which follower it reads from, until that one leads', () => {
  const sim = withTenRecords({
    settings: { 'replica.selector.class': 'org.apache.kafka.common.replica.RackAwareReplicaSelector' },
  });
  start(sim, { settings: { 'client.rack': 'b' } });
  sim.until(() => sim.consumer().processed === 10);
  expect(sim.consumer().progress).toMatchObject([{ readReplica: 1 }]);
  sim.act('stop', 0);
  sim.advance(10_000);
  expect(sim.consumer().progress).toMatchObject([{ readReplica: null }]);
});

test('a spec that cannot run is refused', () => {
  const sim = withTenRecords();
  const shape = 'consume-transform-produce';
  expect(() => sim.saveConsumer({ group: '' })).toThrow('needs a group');
  expect(() => sim.saveConsumer({ shape })).toThrow('needs an output topic');
  expect(() => sim.saveConsumer({ shape, output: { topic: 't' } })).toThrow('also an input');
  expect(sim.state.consumers).toEqual([]);
});
