import { describe, expect, test } from 'vitest';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { ErrorCode } from '../../src/shared/error-codes.ts';
import { asText } from '../support/sim-cluster.ts';
import { SimWorld } from '../world/sim-world.ts';

const NOT_IDEMPOTENT = { 'enable.idempotence': false };

/** Broker 0 leads, and offsets 0 to 4 are replicated and flushed. */
function setUp(producerSettings = {}, topicSettings = {}, options?) {
  const sim = new SimWorld(options);
  sim.createTopic({ ...topicSettings, 'flush.messages': 1 });
  sim.saveProducer(producerSettings);
  sim.stream(5);
  sim.advance(1000);
  sim.run({ type: 'topic.configure', topic: 't', settings: { 'flush.messages': null } });
  return sim;
}

function outsider(sim: SimWorld, name: string, overrides = {}) {
  const { environment, settings } = sim.client(name);
  return new Producer(environment, { ...settings, ...asText(overrides) });
}

function stallFollowers(sim: SimWorld) {
  for (const nodeId of [1, 2]) sim.run({ type: 'net.stall', nodeId });
}

function failOver(sim: SimWorld) {
  sim.act('kill', 0);
  sim.until(() => sim.partition().leader === 1);
  sim.run({ type: 'net.heal' });
  sim.act('start', 0);
  sim.advance(30_000);
}

describe('lost', () => {
  test('acks=1, then the leader is killed', () => {
    const sim = setUp({ acks: 1 }, {}, { saved: true });
    stallFollowers(sim);
    sim.send('m', 'n');
    expect(sim.verdicts).toEqual({});
    failOver(sim);
    sim.reopen();
    expect(sim.findings).toMatchObject([
      { verdict: 'lost', topic: 't', partition: 0, count: 2, inferred: false },
    ]);
    const [finding] = sim.findings;
    expect(finding.cause).toBe(
      'Acknowledged by broker 0 with acks=1 at offsets 5 to 6. Broker 0 was killed before a follower had fetched the records. ' +
        `Broker 1 led from epoch ${finding.ranges[0].leaderEpoch + 1}, without them. ` +
        'Broker 0 cut them from its log to follow the new leader. Use acks=all.',
    );
    expect(sim.recordsOf(finding)).toEqual([
      [5, 'm'],
      [6, 'n'],
    ]);
  });

  test('outside producers are judged by what the broker answered', () => {
    const sim = setUp();
    const producers = [0, 1, 'all'].map((acks) => outsider(sim, `acks-${acks}`, { acks }));
    stallFollowers(sim);
    for (const producer of producers) producer.send({ topic: 't', value: 'm' });
    sim.advance(1000);
    failOver(sim);
    expect(sim.findings.map(({ subject, count }) => [subject.name, count]).sort()).toEqual([
      ['acks-0', 1],
      ['acks-1', 1],
    ]);
    expect(sim.state.ledger.acknowledged).toBe(8);
  });

  test('a leader that is cut off goes on acknowledging', () => {
    const sim = setUp({ acks: 1 });
    sim.run({ type: 'net.isolate', nodeId: 0 });
    sim.until(() => sim.partition().leader === 1);
    sim.send('m');
    expect(sim.findings).toMatchObject([
      { count: 1, cure: 'acks-all', causes: [{}, { type: 'leader-was-deposed', fate: 'cut-off' }, {}] },
    ]);
  });

  test('acks=0, and the request is dropped or only late', () => {
    const sim = setUp({ acks: 0 });
    sim.run({ type: 'request.drop', api: 'Produce', lose: 'request' });
    sim.send('m');
    sim.advance(5000);
    expect(sim.verdicts).toEqual({ lost: 1 });
    expect(sim.recordsOf(sim.findings[0])).toEqual([[null, 'm']]);
    sim.run({ type: 'net.delay', from: 'p', to: 0, delayMs: 4000, bothWays: false });
    sim.send('n');
    sim.advance(3000);
    expect(sim.verdicts).toEqual({ lost: 1 });
  });

  test('an unclean election loses records, and a second one brings them back', () => {
    const sim = setUp(
      {},
      { 'min.insync.replicas': 1, 'unclean.leader.election.enable': true },
      { settings: { 'lab.eligible.leader.replicas.enable': false } },
    );
    sim.act('stop', 1, 2);
    sim.send('m', 'n');
    sim.act('kill', 0);
    sim.advance(15_000);
    expect(sim.verdicts).toEqual({});
    sim.act('start', 1);
    sim.until(() => sim.partition().leader === 1);
    sim.advance(100);
    expect(sim.findings).toMatchObject([{ count: 2, cure: 'clean-election' }]);
    sim.send('o');
    sim.act('kill', 1);
    sim.advance(15_000);
    sim.act('start', 0);
    sim.until(() => sim.partition().leader === 0);
    sim.advance(100);
    expect(sim.findings.map((finding) => sim.recordsOf(finding))).toEqual([[[5, 'o']]]);
  });

  test.each([
    ['min-isr', [1, 2], { 'min.insync.replicas': 1 }],
    ['flush', [], {}],
  ])('power loss under acks=all is cured by %s', (cure, stopped, settings) => {
    const sim = setUp({}, settings);
    const running = [0, 1, 2].filter((id) => !stopped.includes(id));
    sim.act('stop', ...stopped);
    sim.send('m', 'n');
    sim.act('power-off', ...running);
    sim.advance(15_000);
    sim.act('start', ...running);
    sim.advance(30_000);
    expect(sim.findings).toMatchObject([
      { count: 2, cure, causes: [{ acks: -1 }, { damage: 'power-loss' }, {}] },
    ]);
  });

  test('retention, a failover and deletion lose nothing', () => {
    const settings = { 'log.retention.check.interval.ms': 1000, 'log.initial.task.delay.ms': 0 };
    const sim = setUp({}, { 'retention.ms': 5000 }, { settings });
    sim.until(() => sim.partition().logs.every(({ logStartOffset }) => logStartOffset === 5));
    failOver(sim);
    sim.send('m');
    sim.run({ type: 'topic.delete', topic: 't' });
    sim.run({ type: 'topic.create', topic: 't' });
    sim.advance(5000);
    expect(sim.verdicts).toEqual({});
  });

  test('producers that take turns are counted exactly, past the point where the ledger stops naming them', () => {
    const sim = setUp();
    const producers = ['x', 'y'].map((name) => outsider(sim, name, { acks: 1, 'linger.ms': 0 }));
    stallFollowers(sim);
    for (let turn = 0; turn < 3000; turn++)
      sim.clock.run(producers[turn % 2].sendAndWait({ topic: 't', value: 'm' }));
    failOver(sim);
    expect(sim.verdicts).toEqual({ lost: 3000 });
    expect(sim.findings.map(({ subject }) => subject.name).sort()).toEqual(['several producers', 'x', 'y']);
  });

  test.each([
    ['commitTransaction', { lost: 1 }],
    ['abortTransaction', {}],
  ])('only what a transaction promised: %s', (ending, verdicts) => {
    const sim = setUp();
    const producer = outsider(sim, 'x', { 'transactional.id': 'x' });
    sim.clock.run(producer.initTransactions());
    producer.beginTransaction();
    sim.clock.run(producer.sendAndWait({ topic: 't', value: 'm' }));
    sim.clock.run(producer[ending]());
    sim.act('power-off', 0, 1, 2);
    sim.advance(15_000);
    sim.act('start', 0, 1, 2);
    sim.advance(30_000);
    expect(sim.verdicts).toEqual(verdicts);
  });
});

test('a send that timed out is written despite the error, unless a later leader lacks it', () => {
  const sim = setUp({ 'delivery.timeout.ms': 3000, 'request.timeout.ms': 1000 });
  stallFollowers(sim);
  expect(() => sim.send('m')).toThrow();
  expect(sim.findings).toMatchObject([
    { verdict: 'written-despite-error', count: 1, cure: 'unknown-outcome' },
  ]);
  failOver(sim);
  expect(sim.verdicts).toEqual({});
});

test.each([
  [NOT_IDEMPOTENT, [[6, 'm']]],
  [{}, []],
])('a lost response with %j', (settings, duplicates) => {
  const sim = setUp(settings);
  sim.run({ type: 'request.drop', api: 'Produce', lose: 'response', count: 2 });
  sim.send('m', 'm');
  expect(sim.findings.map(({ verdict }) => verdict)).toEqual(duplicates.map(() => 'duplicated'));
  expect(sim.findings.flatMap((finding) => sim.recordsOf(finding))).toEqual(duplicates);
  expect(sim.state.ledger.acknowledged).toBe(7);
});

test.each([
  [NOT_IDEMPOTENT, [[6, '1']]],
  [{ ...NOT_IDEMPOTENT, 'max.in.flight.requests.per.connection': 1 }, []],
  [{}, []],
])('a refused first batch with %j', (settings, reordered) => {
  const sim = setUp({ ...settings, 'batch.size': 1, 'linger.ms': 0 });
  sim.run({ type: 'request.fail', api: 'Produce', errorCode: ErrorCode.NOT_ENOUGH_REPLICAS });
  sim.stream(2);
  expect(sim.findings.map(({ verdict }) => verdict)).toEqual(reordered.map(() => 'reordered'));
  expect(sim.findings.flatMap((finding) => sim.recordsOf(finding))).toEqual(reordered);
});
