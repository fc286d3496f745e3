import { expect, test } from 'vitest';
import { Admin } from '../../src/main/client/admin/admin.ts';
import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { Ledger } from '../../src/main/ledger/ledger.ts';
import { SimCluster } from '../support/sim-cluster.ts';
import { range, SimWorld } from '../world/sim-world.ts';

const LATEST = { settings: { 'auto.offset.reset': 'latest' } };

function setUp(topicSettings = {}, options?) {
  const sim = new SimWorld(options);
  sim.createTopic(topicSettings);
  sim.saveProducer();
  return sim;
}

function consumeForAWhile(sim: SimWorld, spec = {}) {
  sim.saveConsumer(spec);
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(10_000);
  sim.run({ type: 'consumer.stop', name: 'c' });
}

function admin(sim: SimWorld) {
  const { environment, settings } = sim.client('admin');
  return new Admin(environment, settings);
}

const summary = (sim: SimWorld) =>
  sim.findings.map((finding) => [
    finding.verdict,
    finding.cure,
    sim.recordsOf(finding).map(([offset]) => offset),
  ]);

test('a new group that starts at latest skips what was there, until it is moved back', () => {
  const sim = setUp();
  sim.stream(10);
  consumeForAWhile(sim, LATEST);
  expect(summary(sim)).toEqual([['skipped', 'reset-earliest', range(0, 10)]]);
  sim.clock.run(admin(sim).alterGroupOffsets('g', [{ topic: 't', partition: 0, offset: 4 }]));
  expect(sim.verdicts).toEqual({ skipped: 4 });
  consumeForAWhile(sim);
  expect([sim.sinkOffsets(), sim.verdicts]).toEqual([range(4, 10), { skipped: 4 }]);
});

test('a group that falls behind the start of the log skips what was deleted, and with latest the rest too', () => {
  const sim = setUp();
  sim.stream(2);
  consumeForAWhile(sim);
  sim.stream(8);
  expect(sim.verdicts).toEqual({});
  sim.clock.run(admin(sim).deleteRecords([{ topic: 't', partition: 0, offset: 5 }]));
  consumeForAWhile(sim, LATEST);
  expect(summary(sim)).toEqual([
    ['skipped', 'longer-retention', range(2, 5)],
    ['skipped', 'reset-earliest', range(5, 10)],
  ]);
});

test('what an outside member of the group read is not skipped', () => {
  const sim = setUp();
  sim.stream(3);
  consumeForAWhile(sim);
  sim.stream(3);
  const { environment, settings } = sim.client('other');
  const other = new Consumer(environment, { ...settings, 'group.id': 'g' });
  other.subscribe(['t']);
  expect(sim.clock.run(other.poll(30_000))).toHaveLength(3);
  sim.clock.run(other.close());
  sim.stream(3);
  consumeForAWhile(sim);
  expect([sim.sinkOffsets(), sim.verdicts]).toEqual([[0, 1, 2, 6, 7, 8], {}]);
});

test('markers and aborted records are never skipped', () => {
  const sim = setUp();
  const { environment, settings } = sim.client('writer');
  const producer = new Producer(environment, { ...settings, 'transactional.id': 'x' });
  sim.clock.run(producer.initTransactions());
  for (const ending of ['commitTransaction', 'abortTransaction', 'commitTransaction']) {
    producer.beginTransaction();
    sim.clock.run(producer.sendAndWait({ topic: 't', value: ending }));
    sim.clock.run(producer[ending]());
  }
  const committedOnly = { settings: { 'isolation.level': 'read_committed' } };
  consumeForAWhile(sim, committedOnly);
  consumeForAWhile(sim, committedOnly);
  expect([sim.sinkOffsets(), sim.verdicts]).toEqual([[0, 4], {}]);
  consumeForAWhile(sim, { ...LATEST, group: 'late' });
  expect(summary(sim)).toEqual([['skipped', 'reset-earliest', [0, 4]]]);
});

test('what compaction removed is neither lost nor skipped', () => {
  const compacted = { 'cleanup.policy': 'compact', 'segment.bytes': 200, 'min.cleanable.dirty.ratio': 0.01 };
  const sim = setUp(compacted);
  sim.stream(30, { key: '{{pick:a|b}}', recordsPerSecond: 10 });
  sim.advance(60_000);
  consumeForAWhile(sim);
  consumeForAWhile(sim);
  expect(sim.sinkOffsets().length).toBeLessThan(10);
  expect(sim.verdicts).toEqual({});
  consumeForAWhile(sim, { ...LATEST, group: 'late' });
  expect(summary(sim)).toEqual([['skipped', 'reset-earliest', sim.sinkOffsets()]]);
});

test('an offset that a new leader reuses names a new record', () => {
  const sim = new SimWorld();
  sim.createTopic({ 'min.insync.replicas': 1, 'unclean.leader.election.enable': true }, [0, 1]);
  sim.saveProducer();
  sim.saveConsumer({ commit: 'after-work' });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.stream(2);
  sim.run({ type: 'net.stall', nodeId: 1 });

  sim.stream(2);
  sim.until(() => sim.sinkOffsets().length === 4);
  sim.act('kill', 0);
  sim.run({ type: 'net.heal' });
  sim.advance(15_000);
  sim.run({ type: 'topic.elect', topic: 't', election: 'unclean' });
  sim.stream(3);
  sim.advance(30_000);
  expect([sim.sinkOffsets(), sim.verdicts]).toEqual([[0, 1, 2, 3, 2, 3, 4], { lost: 2 }]);
});

test('a position that outlives its log skips the records that took the place of the lost ones', () => {
  const sim = new SimWorld();
  sim.createTopic({ 'min.insync.replicas': 1, 'unclean.leader.election.enable': true }, [0, 1]);
  sim.saveProducer({ acks: 1 });
  sim.run({ type: 'net.stall', nodeId: 1 });
  sim.stream(2);
  sim.until(() => sim.partition().highWatermark === 2);
  sim.saveConsumer({ commit: 'after-work', settings: { ...LATEST.settings, 'session.timeout.ms': 300_000 } });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.until(() => sim.consumer().progress[0]?.fetched === 2);
  sim.run({ type: 'net.cut', from: 'c', to: 1 });
  sim.act('kill', 0);
  sim.advance(15_000);
  sim.run({ type: 'topic.elect', topic: 't', election: 'unclean' });
  sim.stream(3);
  expect(sim.verdicts).toEqual({ lost: 2 });
  sim.run({ type: 'net.heal' });
  sim.until(() => sim.sinkOffsets().length > 0);
  expect(summary(sim).at(-1)).toEqual(['skipped', 'steady-log', [0, 1]]);
});

test('the ledger watches bare clients too', () => {
  const early = [];
  let observe = (event) => void early.push(event);
  const sim = new SimCluster({ onEvent: (event) => observe(event) });
  const ledger = Ledger.inMemory(sim.clock);
  early.forEach((observe = ledger.observe));
  sim.createTopic('t');
  const common = { 'bootstrap.servers': sim.bootstrap };
  const producer = new Producer({ ...sim.client('p'), emit: ledger.watchProducer('p') }, common);
  for (const value of ['a', 'b', 'c']) producer.send({ topic: 't', value });
  sim.run(producer.flush());

  const watch = ledger.watchConsumer('c', 'g');
  const consumer = new Consumer(
    { ...sim.client('c'), emit: watch.emit },
    { ...common, 'group.id': 'g', 'auto.offset.reset': 'earliest' },
  );
  consumer.subscribe(['t']);
  const records = sim.run(consumer.poll(30_000));
  watch.polled(records);
  watch.processed(records[0]);
  sim.run(consumer.close());
  watch.ended('stopped');
  expect(ledger.findings()).toMatchObject([
    { verdict: 'skipped', count: 2, causes: [{}, { trigger: 'close' }, {}] },
  ]);
});
