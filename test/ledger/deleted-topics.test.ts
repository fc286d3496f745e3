import { queryObjects } from 'node:v8';
import { expect, test } from 'vitest';
import { Admin } from '../../src/main/client/admin/admin.ts';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { MAX_DELETED_TOPICS } from '../../src/main/ledger/book.ts';
import { PartitionLedger } from '../../src/main/ledger/partition.ts';
import { start } from '../../src/main/runtime/task.ts';
import { CONTROLLER_ID } from '../../src/shared/cluster/spec.ts';
import { range, SimWorld } from '../world/sim-world.ts';

const liveCount = (kind) => queryObjects(kind, { format: 'count' });

function deleteOthers(sim: SimWorld, count = MAX_DELETED_TOPICS) {
  for (let round = 0; round < count; round++) {
    sim.run({ type: 'topic.create', topic: 'other' });
    sim.run({ type: 'topic.delete', topic: 'other' });
  }
}

function outsideProducer(sim: SimWorld, more = {}) {
  const { environment, settings } = sim.client('app');
  return new Producer(environment, { ...settings, ...more });
}

test('of deleted topics only the last stay, and those with a finding, while the counters stand', () => {
  const sim = new SimWorld({ saved: true });
  const others = liveCount(PartitionLedger);
  sim.saveProducer({ acks: 1 });
  for (let round = 0; round < 3 * MAX_DELETED_TOPICS; round++) {
    const topic = `t${round}`;
    sim.run({ type: 'topic.create', topic });
    sim.saveProducer({ acks: 1 }, { topic });
    if (round === 0) sim.run({ type: 'request.drop', api: 'Produce', lose: 'response' });
    sim.send('m');
    sim.advance(1000);
    sim.run({ type: 'topic.delete', topic });
  }
  const expectSmall = () => {
    expect([sim.state.ledger.acknowledged, sim.verdicts]).toEqual([
      3 * MAX_DELETED_TOPICS,
      { duplicated: 1 },
    ]);
    expect(liveCount(PartitionLedger) - others).toBeLessThanOrEqual(MAX_DELETED_TOPICS + 1);
  };
  sim.advance(1000);
  expectSmall();
  sim.reopen();
  expectSmall();
});

test('a deleted topic stays until so many more have gone, however old it is', () => {
  const sim = new SimWorld();
  const recent = () => sim.call('listRecentRecords', { topic: 't' });
  sim.createTopic();
  sim.saveProducer();
  sim.send('m');
  deleteOthers(sim);
  sim.run({ type: 'topic.delete', topic: 't' });
  deleteOthers(sim, MAX_DELETED_TOPICS - 1);
  expect(recent()).toHaveLength(1);
  deleteOthers(sim, 1);
  expect(recent()).toEqual([]);
});

test('a forgotten topic does not come back when a broker that has yet to hear of it takes a write', () => {
  const sim = new SimWorld();
  sim.createTopic({}, [2]);
  const others = range(0, MAX_DELETED_TOPICS).map((number) => `other${number}`);
  for (const topic of others) sim.run({ type: 'topic.create', topic });
  const producer = outsideProducer(sim, { acks: '1', 'linger.ms': '0' });
  const send = () => sim.clock.run(producer.sendAndWait({ topic: 't', value: 'm' })).offset;
  send();
  sim.run({ type: 'net.delay', from: CONTROLLER_ID, to: 2, bothWays: false, delayMs: 500 });
  const { environment, settings } = sim.client('admin');
  start(new Admin(environment, settings).deleteTopics(['t', ...others]));
  sim.until(() => sim.state.cluster.topics.length === 0);
  expect(send()).toBe(1);
  expect([sim.call('listRecentRecords', {}), sim.verdicts]).toEqual([[], {}]);
});

test('a transaction that outlasts a forgotten topic does not make it hide its successor', () => {
  const sim = new SimWorld({ saved: true });
  sim.createTopic();
  const producer = outsideProducer(sim, { 'transactional.id': 'x' });
  sim.clock.run(producer.initTransactions());
  producer.beginTransaction();
  sim.clock.run(producer.sendAndWait({ topic: 't', value: 'm' }));
  sim.run({ type: 'topic.delete', topic: 't' });
  deleteOthers(sim);
  sim.createTopic();
  sim.saveProducer();
  sim.send('heir');
  sim.clock.run(producer.commitTransaction());
  sim.reopen();
  const { topicId } = sim.call('getJourney', { topic: 't', partition: 0, offset: 0 });
  expect(topicId).toBe(sim.state.cluster.topics.find(({ name }) => name === 't').id);
});
