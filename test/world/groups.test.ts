import { expect, test } from 'vitest';
import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { start } from '../../src/main/runtime/task.ts';
import { LagHistory } from '../../src/main/world/groups/lag-history.ts';
import { range, SimWorld } from './sim-world.ts';

const PROTOCOLS = {
  eager: { 'partition.assignment.strategy': 'range' },
  cooperative: { 'partition.assignment.strategy': 'cooperative-sticky' },
  consumer: { 'group.protocol': 'consumer' },
};

/** Its members are no actors, so all that is known of them comes from the coordinator. */
function outsideGroup(settings: object, partitions = 6) {
  const sim = new SimWorld();
  sim.run({ type: 'topic.create', topic: 't', partitions });
  const group = () => sim.state.groups[0];
  const settle = () => sim.advance(20_000);
  const join = (name: string, more = {}) => {
    const client = sim.client(name);
    const consumer = new Consumer(client.environment, {
      ...client.settings,
      'group.id': 'g',
      ...settings,
      ...more,
    });
    let isLeaving = false;
    consumer.subscribe(['t']);
    start(
      (function* () {
        while (!isLeaving) yield* consumer.poll(500);
        yield* consumer.close();
      })(),
    );
    settle();
    return { leave: () => (isLeaving = true), kill: () => client.environment.process.kill() };
  };
  const last = () => sim.call('listRebalances', { group: 'g' }).at(-1);
  const counts = () => last().members.map(({ name, steps }) => [name, ...steps.map(({ count }) => count)]);
  return { sim, group, join, settle, last, counts };
}

test('an eager rebalance stops every partition, and pauses each member until the slowest has joined', () => {
  const { join, group, last, counts } = outsideGroup(PROTOCOLS.eager);
  for (const name of 'abc') join(name, { 'heartbeat.interval.ms': name === 'a' ? '100' : '2900' });
  expect(last()).toMatchObject({ protocol: 'eager', rounds: 1, stoppedPartitions: 6, movedPartitions: 3 });
  expect(last().triggers).toMatchObject([{ kind: 'joined', members: ['c'] }]);
  expect(counts()).toEqual([
    ['a', 3, 0, 2],
    ['b', 3, 0, 2],
    ['c', null, 0, 2],
  ]);
  const [a, b, c] = last().members.map(({ pauseMs }) => pauseMs);
  expect([a > 100, b > 0 && b < 20, c]).toEqual([true, true, 0]);
  expect(group().rebalances).toMatchObject({
    count: 3,
    rounds: 3,
    pauses: 3,
    longestPauseMs: a,
    isRunning: false,
  });
});

test.each([
  ['cooperative', 2],
  ['consumer', 1],
])('a %s rebalance stops only what moves, and pauses nobody', (protocol, rounds) => {
  const { join, group, last } = outsideGroup(PROTOCOLS[protocol]);
  for (const name of 'abc') join(name);
  expect(last()).toMatchObject({ protocol, rounds, stoppedPartitions: 2, movedPartitions: 2 });
  expect(last().members.map(({ steps }) => steps.at(-1).count)).toEqual([2, 2, 2]);
  expect(last().unreadMs).toBeGreaterThan(0);
  expect(group().rebalances).toMatchObject({ count: 3, pauses: 0, pauseMs: 0, isRunning: false });
});

test.each(Object.keys(PROTOCOLS))('each trigger of a %s group is one rebalance, and is named', (protocol) => {
  const { sim, join, group, settle, last } = outsideGroup({
    ...PROTOCOLS[protocol],
    'metadata.max.age.ms': '1000',
  });
  const [a, b, c] = [...'abc'].map((name) => join(name));
  const seen = () => [group().rebalances.count, group().rebalances.lastTrigger, last().movedPartitions];
  c.leave();
  settle();
  expect(seen()).toEqual([4, 'left', protocol === 'eager' ? 3 : 2]);
  b.kill();
  sim.advance(70_000);
  expect(seen()).toEqual([5, 'session-timeout', 3]);
  sim.run({ type: 'topic.add-partitions', topic: 't', partitions: 7 });
  settle();
  expect(seen()).toEqual([6, protocol === 'consumer' ? 'topics-changed' : 'rejoined', 0]);
  a.leave();
  settle();
  expect(group()).toMatchObject({ state: 'Empty', rebalances: { count: 6, isRunning: false } });
});

test.each(Object.keys(PROTOCOLS))(
  'a static member of a %s group comes back with no rebalance',
  (protocol) => {
    const { join, group, sim } = outsideGroup(PROTOCOLS[protocol]);
    const [, b] = [...'ab'].map((name) => join(name, { 'group.instance.id': name }));
    const before = group().rebalances;
    b.leave();
    sim.advance(2000);
    join('b', { 'group.instance.id': 'b' });
    expect(group().rebalances).toEqual(before);
  },
);

test.each(Object.keys(PROTOCOLS))(
  'a %s rebalance ends though its coordinator dies in the middle',
  (protocol) => {
    const { sim, join, group } = outsideGroup(PROTOCOLS[protocol]);
    const [, , c] = [...'abc'].map((name) => join(name));
    c.leave();
    sim.until(() => group().rebalances.isRunning);
    sim.act('kill', group().coordinatorId);
    sim.advance(120_000);
    expect(group()).toMatchObject({ state: 'Stable', rebalances: { isRunning: false } });
  },
);

test('a newcomer that died with its coordinator does not keep the rebalance running', () => {
  const { sim, join, group } = outsideGroup(PROTOCOLS.eager);
  join('a');
  const { environment, settings } = sim.client('b');
  const newcomer = new Consumer(environment, { ...settings, 'group.id': 'g' });
  newcomer.subscribe(['t']);
  start(newcomer.poll(60_000));
  sim.until(() => group().rebalances.isRunning);
  environment.process.kill();
  sim.act('kill', group().coordinatorId);
  sim.advance(30_000);
  expect(group()).toMatchObject({
    state: 'Stable',
    members: [{ clientId: 'a' }],
    rebalances: { isRunning: false },
  });
});

test('members from before the cluster was opened are not taken for newcomers', () => {
  const sim = new SimWorld({ saved: true });
  sim.createTopic();
  sim.saveConsumer();
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(5000);
  sim.run({ type: 'consumer.crash', name: 'c' });
  sim.reopen();
  sim.advance(2000);
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(20_000);
  const [{ members, movedPartitions }] = sim.call('listRebalances', { group: 'g' });
  expect([members.map(({ steps }) => steps.map(({ count }) => count)), movedPartitions]).toEqual([
    [
      [1, null],
      [null, 0, 1],
    ],
    1,
  ]);
});

test('a member beyond the count of partitions is idle, which is no pause', () => {
  const { join, group } = outsideGroup(PROTOCOLS.cooperative, 2);
  for (const name of 'abc') join(name);
  expect(group()).toMatchObject({ idleMembers: 1, rebalances: { pauses: 0 } });
});

/** The group `g` has committed offset 4 of 10 records, which were written a second apart. */
function committedGroup(settings = {}) {
  const sim = new SimWorld();
  sim.createTopic(settings);
  sim.saveProducer();
  sim.stream(10, { recordsPerSecond: 1, key: 'same' });
  sim.run({ type: 'group.reset', group: 'g', topic: 't', to: { offset: 4 } });
  return { sim, group: () => sim.state.groups[0] };
}

test.each([
  ['earliest', 0, 0],
  ['latest', 10, 10],
  [{ offset: 99 }, 99, 10],
  [{ shift: -3 }, 1, 1],
  [{ shift: -7 }, -3, 0],
  [{ agoMs: 2700 }, 7, 7],
  [{ timeMs: 0 }, 0, 0],
  [{ timeMs: 2 ** 50 }, 10, 10],
])('a reset to %j does what its preview said', (to, wanted, offset) => {
  const { sim, group } = committedGroup();
  const nowMs = sim.clock.nowMs();
  expect(sim.call('previewReset', { group: 'g', to })).toMatchObject([{ committed: 4, wanted, offset }]);
  expect([sim.clock.nowMs(), group().offsets[0].offset]).toEqual([nowMs, 4]);
  sim.run({ type: 'group.reset', group: 'g', to });
  expect(group()).toMatchObject({ offsets: [{ offset }], totalLag: 10 - offset });
});

test('a group with members can be neither reset nor deleted, and an empty one can', () => {
  const { sim, group } = committedGroup();
  sim.saveConsumer();
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.sinkOffsets().length === 6);
  expect(() => sim.run({ type: 'group.reset', group: 'g', to: 'earliest' })).toThrow('still has members');
  expect(() => sim.run({ type: 'group.delete', group: 'g' })).toThrow('still has members');
  sim.run({ type: 'consumer.stop', name: 'c' });
  expect(group().offsets).toMatchObject([{ offset: 10 }]);
  sim.run({ type: 'group.delete', group: 'g' });
  expect([sim.state.groups, sim.call('listRebalances', { group: 'g' })]).toEqual([[], []]);
});

test('lag leaves out markers and aborted records, and sets an open transaction apart', () => {
  const { sim, group } = committedGroup();
  const { environment, settings } = sim.client('bank');
  const producer = new Producer(environment, { ...settings, 'transactional.id': 'bank' });
  sim.clock.run(producer.initTransactions());
  for (const end of [
    () => producer.commitTransaction(),
    () => producer.abortTransaction(),
    () => producer.flush(),
  ]) {
    producer.beginTransaction();
    for (const value of 'xy') producer.send({ topic: 't', value });
    sim.clock.run(producer.flush());
    sim.clock.run(end());
  }
  sim.advance(1500);
  expect(group().lag).toMatchObject([{ lag: 8, unstableOffsets: 2, offsetLag: 14, isExact: true }]);
});

test('lag falls as compaction removes what the group has yet to read', () => {
  const { sim, group } = committedGroup({
    'cleanup.policy': 'compact',
    'segment.ms': 5000,
    'min.cleanable.dirty.ratio': 0,
  });
  sim.advance(10_000);
  sim.stream(1, { key: 'other' });
  sim.advance(60_000);
  expect(group().lag).toMatchObject([{ lag: 2, offsetLag: 7 }]);
  expect(sim.call('listLagHistory', { group: 'g' }).at(-1).lag).toBe(2);
});

test('lag is sampled as it changes, and not at all while nothing does', () => {
  const { sim, group } = committedGroup();
  sim.stream(5, { recordsPerSecond: 0.5 });
  sim.saveConsumer();
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(20_000);
  const lags = sim.call('listLagHistory', { group: 'g' }).map(({ lag }) => lag);
  expect([lags.slice(-6), group().peakLag]).toEqual([[7, 8, 9, 10, 11, 0], 11]);

  const { cluster } = sim.world;
  const groups = cluster.groups.bind(cluster);
  let looks = 0;
  cluster.groups = () => (looks++, groups());
  sim.advance(60_000);
  expect(looks).toBe(0);
});

test('a long history is bounded, and keeps its peak and its low', () => {
  const history = new LagHistory();
  for (const second of range(0, 100_000))
    history.add(second * 1000, { 7: 1e6, 20: 0 }[second] ?? 5 + (second % 9));
  expect(history.samples.length).toBeLessThan(600);
  expect(history.samples).toEqual(
    expect.arrayContaining([
      { atMs: 7000, lag: 1e6 },
      { atMs: 20_000, lag: 0 },
    ]),
  );
});
