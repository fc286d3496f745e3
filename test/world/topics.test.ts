import { expect, test } from 'vitest';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { range, SimWorld } from './sim-world.ts';

const topicOf = (sim: SimWorld) => sim.state.cluster.topics.find(({ name }) => name === 't');

test('a topic is created, changed, grown and deleted, and the state shows each step at once', () => {
  const sim = new SimWorld({ settings: { 'log.retention.hours': 1 } });
  sim.run({ type: 'topic.create', topic: 't', partitions: 2, settings: { 'retention.bytes': '9' } });
  expect(topicOf(sim)).toMatchObject({
    overrides: { 'retention.bytes': '9' },
    partitions: [{ isr: { length: 3 } }, {}],
  });
  sim.run({
    type: 'topic.configure',
    topic: 't',
    settings: { 'retention.bytes': null, 'retention.ms': '5' },
  });
  expect(topicOf(sim).overrides).toEqual({ 'retention.ms': '5' });
  sim.run({ type: 'topic.add-partitions', topic: 't', partitions: 5 });
  expect(sim.call('browseRecords', { topic: 't', partition: 4 }).records).toEqual([]);
  sim.run({ type: 'broker.configure', settings: { 'min.insync.replicas': '1' } });
  expect(sim.call('describeTopicDefaults', {})).toEqual({
    'min.insync.replicas': '1',
    'retention.ms': '3600000',
  });
  sim.run({ type: 'topic.delete', topic: 't' });
  expect(topicOf(sim)).toBeUndefined();
  sim.advance(100);
  expect(sim.call('listEvents', { limit: 2 }).map(({ text }) => text.en)).toEqual([
    'Topic t was created.',
    'Topic t was deleted.',
  ]);
});

test('a refusal names its cause', () => {
  const sim = new SimWorld();
  sim.run({ type: 'topic.create', topic: 't', partitions: 2 });
  expect(() => sim.run({ type: 'topic.create', topic: 't' })).toThrow(/exists/);
  expect(() => sim.run({ type: 'topic.create', topic: 'u', replicationFactor: 4 })).toThrow(/4/);
  expect(() => sim.run({ type: 'topic.configure', topic: 't', settings: { nope: '1' } })).toThrow(/nope/);
  expect(() => sim.run({ type: 'topic.add-partitions', topic: 't', partitions: 1 })).toThrow(/2 partition/);
  expect(() => sim.run({ type: 'topic.delete', topic: 'u' })).toThrow('There is no topic named u.');
  expect(() => sim.call('browseRecords', { topic: 't', partition: 2 })).toThrow(/no partition 2/);
  sim.act('kill', 0, 1, 2);
  expect(() => sim.run({ type: 'topic.create', topic: 'u' })).toThrow(/No broker is running/);
  sim.act('kill', 100);
  expect(() => sim.run({ type: 'topic.create', topic: 'u' })).toThrow(/no active controller/);
});

test('a change of replication factor keeps the leaders and spans the racks', () => {
  const sim = new SimWorld({ racks: ['0', '0', '2', '2'] });
  sim.run({ type: 'topic.create', topic: 't', partitions: 8, replicationFactor: 1 });
  const leaders = topicOf(sim).partitions.map(({ leader }) => leader);
  for (const replicationFactor of [2, 4, 2]) {
    sim.run({ type: 'topic.set-replication-factor', topic: 't', replicationFactor });
    sim.until(() =>
      topicOf(sim).partitions.every(
        ({ isr, replicas }) => isr.length === replicationFactor && replicas.length === replicationFactor,
      ),
    );
    const { partitions } = topicOf(sim);
    expect(partitions.map(({ leader }) => leader)).toEqual(leaders);
    expect(partitions.map(({ replicas }) => new Set(replicas.map((id) => id >> 1)).size)).toEqual(
      Array(8).fill(2),
    );
    expect(
      range(0, 4).map((id) => partitions.filter(({ replicas }) => replicas.includes(id)).length),
    ).toEqual(Array(4).fill(2 * replicationFactor));
  }
});

test('pages count records, not offsets, and show any bytes', () => {
  const sim = new SimWorld();
  sim.createTopic();
  const { environment, settings } = sim.client('writer');
  const producer = new Producer(environment, { ...settings, 'transactional.id': 'x' });
  sim.clock.run(producer.initTransactions());
  for (const value of ['a', Buffer.from([0xff]), '中'.repeat(50_000), 'd', 'e']) {
    producer.beginTransaction();
    producer.send({ topic: 't', value });
    sim.clock.run(producer.commitTransaction());
  }
  sim.advance(1000);
  const page = (from, limit) => sim.call('browseRecords', { topic: 't', partition: 0, from, limit });
  const offsets = (from, limit) => [
    page(from, limit).records.map(({ offset }) => offset),
    page(from, limit).endOffsets[0],
  ];
  expect(offsets('earliest', 2)).toEqual([[0, 2], 3]);
  expect(offsets(3, 9)).toEqual([[4, 6, 8], 10]);
  expect(offsets('latest', 3)).toEqual([[4, 6, 8], 10]);
  expect(offsets(99, 3)).toEqual([[], 10]);
  expect(page(2, 2).records.map(({ value }) => value)).toEqual([
    { encoding: 'base64', data: '/w==', sizeBytes: 1, truncated: false },
    { encoding: 'utf8', data: '中'.repeat(341), sizeBytes: 150_000, truncated: true },
  ]);
});

test('the timeline tells what befell many partitions at once in one line', () => {
  const sim = new SimWorld();
  sim.run({ type: 'topic.create', topic: 't', partitions: 6 });
  sim.advance(1000);
  const afterId = sim.state.lastEventId;
  sim.act('kill', 1);
  sim.advance(15_000);
  const lines = sim.call('listEvents', { afterId }).map(({ text }) => text.en);
  expect(lines[0]).toBe('Broker 1 was killed.');
  expect(lines).toContain('Broker 1 left the ISR of t-0, t-1 and 4 more.');
  expect(lines.length).toBeLessThanOrEqual(5);
});
