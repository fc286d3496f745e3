import { expect, test } from 'vitest';
import { withTenRecords } from './consumer-scenes.ts';
import { SimWorld } from './sim-world.ts';

function withReader(more = {}, sim = withTenRecords()) {
  sim.saveConsumer({ shape: 'low-level', settings: { 'max.poll.records': 6 }, ...more });
  return sim;
}

function step(sim: SimWorld, count = 1) {
  for (let taken = 0; taken < count; taken++) sim.run({ type: 'consumer.step', name: 'c' });
  const [entry] = sim.call('listLowLevelSteps', { name: 'c' });
  return { ...entry, apis: entry.exchanges.map(({ api }) => api) };
}

test('it finds the leader, builds a request and fetches, with no group', () => {
  const sim = withReader();
  expect(step(sim)).toMatchObject({ step: 'find-leader', apis: ['Metadata'], leader: { brokerId: 0 } });
  const built = step(sim);
  expect(built).toMatchObject({
    apis: ['ListOffsets', 'Fetch'],
    offset: 0,
    exchanges: [{}, { response: null }],
  });
  const fetched = step(sim);
  expect(fetched).toMatchObject({
    recordCount: 6,
    offset: 6,
    exchanges: [{ request: built.exchanges[1].request }],
  });
  const [answer] = JSON.parse(fetched.exchanges[0].response).responses[0].partitions;
  expect(answer).toMatchObject({ errorCode: '0 NONE', highWatermark: 10 });
  expect(answer.records[5]).toEqual({ offset: 5, key: null, value: '6' });
  expect(sim.state).toMatchObject({
    groups: [],
    sinks: [],
    consumers: [{ processed: 6, spec: { group: '' } }],
  });
});

test.each([
  ['NETWORK_EXCEPTION', { type: 'node.act', action: 'kill', nodeId: 0 }],
  ['NOT_LEADER_OR_FOLLOWER', { type: 'topic.reassign', topic: 't', partition: 0, replicas: [1, 2] }],
])('after %s it goes on from the new leader', (error, command) => {
  const sim = withReader();
  step(sim, 4);
  sim.run(command);
  sim.advance(15_000);
  expect(step(sim)).toMatchObject({ step: 'fetch', error, offset: 6 });
  expect(step(sim)).toMatchObject({
    step: 'change-leader',
    apis: ['Metadata', 'OffsetForLeaderEpoch'],
    leader: { brokerId: 1 },
  });
  expect(step(sim, 2)).toMatchObject({ recordCount: 4, offset: 10, error: null });
});

test('it can seek, and starts over from an offset that is out of range', () => {
  const sim = withReader();
  step(sim, 2);
  sim.run({ type: 'consumer.seek', name: 'c', to: 50 });
  expect(step(sim, 2).error).toBe('OFFSET_OUT_OF_RANGE');
  expect(step(sim, 2)).toMatchObject({ recordCount: 6, offset: 6 });
});

test('it stays at the first step for a partition that is not there', () => {
  const sim = withReader({ partition: 4 });
  expect(step(sim, 2)).toMatchObject({ step: 'find-leader', error: 'UNKNOWN_TOPIC_OR_PARTITION' });
});

test('no other shape takes steps', () => {
  expect(() => step(withReader({ shape: 'plain-loop' }))).toThrow('runs by itself');
});
