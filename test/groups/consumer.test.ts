import { describe, expect, test } from 'vitest';
import { ConsumerGroupHeartbeat } from '../../src/main/protocol/messages/consumer-group-heartbeat.ts';
import { CreatePartitions } from '../../src/main/protocol/messages/create-partitions.ts';
import { DeleteTopics } from '../../src/main/protocol/messages/delete-topics.ts';
import { AT_ONCE, COMPACTING, ConsumerMember, converge, errorOf, Lab } from './support.ts';

function pair(settings = {}, fieldsOfB = {}) {
  const lab = new Lab({ ...AT_ONCE, ...settings });
  const [a, b] = [new ConsumerMember(lab, 'a'), new ConsumerMember(lab, 'b', fieldsOfB)];
  a.heartbeat();
  return { lab, a, b };
}

test('a partition is handed on only after its owner confirms that it has let go', () => {
  const { lab, a, b } = pair();
  expect([a.epoch, a.partitions]).toEqual([2, [0, 1, 2, 3]]);
  b.heartbeat();
  expect([b.epoch, b.partitions]).toEqual([3, []]);
  const before = a.owned;
  a.heartbeat();
  expect([a.epoch, a.partitions]).toEqual([2, [0, 1]]);
  a.heartbeat({ topicPartitions: before });
  a.heartbeat({ topicPartitions: null });
  b.heartbeat();
  expect([b.partitions, lab.describeConsumer().groupState]).toEqual([[], 'Reconciling']);
  a.heartbeat();
  b.heartbeat();
  expect([a.epoch, b.partitions, lab.describeConsumer().groupState]).toEqual([3, [2, 3], 'Stable']);
});

test('a heartbeat with no news writes nothing and carries no assignment', () => {
  const { lab, a } = pair();
  const { highWatermark } = lab.partition('__consumer_offsets');
  expect(lab.ask(ConsumerGroupHeartbeat, a.request())).toMatchObject({
    assignment: null,
    heartbeatIntervalMs: 5000,
  });
  expect(lab.partition('__consumer_offsets').highWatermark).toBe(highWatermark);
});

test('changes that come close together share one assignment', () => {
  const { lab, b } = pair({ 'group.consumer.assignment.interval.ms': 1000 });
  b.heartbeat();
  expect(lab.describeConsumer()).toMatchObject({
    groupState: 'Assigning',
    groupEpoch: 3,
    assignmentEpoch: 2,
  });
  lab.advance(1000);
  b.heartbeat();
  expect(lab.describeConsumer()).toMatchObject({ groupState: 'Reconciling', assignmentEpoch: 3 });
});

test('a member that does not let go within its rebalance timeout is removed', () => {
  const { lab, a, b } = pair();
  b.heartbeat();
  a.heartbeat();
  expect(lab.until(() => lab.departures().includes('rebalance-timeout'))).toBeCloseTo(20_000, -3);
  expect([a.heartbeat(), ...converge(b)]).toEqual(['UNKNOWN_MEMBER_ID', [0, 1, 2, 3]]);
});

test('a silent member is removed after its session, once the log takes writes', () => {
  const { lab } = pair();
  const followers = lab.followers();
  lab.act('stop', ...followers);
  lab.advance(50_000);
  expect(lab.describeConsumer().members).toHaveLength(1);
  lab.act('start', ...followers);
  lab.advance(5000);
  expect([lab.departures(), lab.describeConsumer().groupState]).toEqual([['session-timeout'], 'Empty']);
});

test('the previous epoch is accepted only from a member that could have missed the answer', () => {
  const { a, b } = pair();
  const all = a.owned;
  converge(b, a);
  expect(a.heartbeat({ memberEpoch: 2, topicPartitions: all })).toBe('FENCED_MEMBER_EPOCH');
  expect(a.heartbeat({ memberEpoch: 4 })).toBe('FENCED_MEMBER_EPOCH');
  expect([a.heartbeat({ memberEpoch: 2 }), a.epoch]).toEqual(['NONE', 3]);
});

test('an old epoch may commit only for partitions held ever since (KIP-1251)', () => {
  const { a, b } = pair();
  converge(b, a);
  const old = { generationIdOrMemberEpoch: 2 };
  expect([a.commit(1, old), a.commit(1, { ...old, partition: 3 })]).toEqual(['NONE', 'STALE_MEMBER_EPOCH']);
  expect(b.commit(1, { ...old, partition: 3 })).toBe('STALE_MEMBER_EPOCH');
  expect(a.commit(1, { version: 8 })).toBe('UNSUPPORTED_VERSION');
});

test('a pattern follows topics as they come, grow and go', () => {
  const lab = new Lab(AT_ONCE);
  const a = new ConsumerMember(lab, 'a', { subscribedTopicNames: [], subscribedTopicRegex: 'u\\d' });
  expect(converge(a)).toEqual([[]]);
  lab.createTopic('u1');
  lab.createTopic('u12');
  expect(converge(a)).toEqual([[0]]);
  lab.ask(CreatePartitions, { topics: [{ name: 'u1', count: 2, assignments: null }], timeoutMs: 1000 });
  lab.advance(50);
  expect(converge(a)).toEqual([[0, 1]]);
  lab.ask(DeleteTopics, { topics: [{ name: 'u1' }], timeoutMs: 1000 });
  lab.advance(50);
  expect(converge(a)).toEqual([[]]);
});

test('a pattern that would make a backtracking matcher run for ever is harmless', () => {
  const lab = new Lab(AT_ONCE);
  lab.createTopic(`${'a'.repeat(200)}b`);
  expect(
    converge(new ConsumerMember(lab, 'a', { subscribedTopicNames: [], subscribedTopicRegex: '(a+)+' })),
  ).toEqual([[]]);
});

test('the assignor is the one that most members ask for', () => {
  const { lab, a, b } = pair({}, { serverAssignor: 'range' });
  expect(lab.describeConsumer().assignorName).toBe('uniform');
  expect(converge(b, a)).toEqual([
    [2, 3],
    [0, 1],
  ]);
  expect(lab.describeConsumer().assignorName).toBe('range');
});

describe('a static member', () => {
  test('keeps its partitions while it is away, and no second process can take them before', () => {
    const { lab, a, b } = pair({}, { instanceId: 'i' });
    converge(b, a);
    const next = new ConsumerMember(lab, 'next', { instanceId: 'i' });
    expect(next.heartbeat()).toBe('UNRELEASED_INSTANCE_ID');
    b.heartbeat({ memberEpoch: -2 });
    expect(converge(a)).toEqual([[0, 1]]);
    next.heartbeat();
    expect([next.epoch, next.partitions]).toEqual([3, [2, 3]]);
    expect(b.heartbeat({ memberEpoch: 3 })).toBe('FENCED_INSTANCE_ID');
  });

  test('that stays away loses them after its session', () => {
    const { lab, a, b } = pair({}, { instanceId: 'i' });
    converge(b, a);
    b.heartbeat({ memberEpoch: -2 });
    lab.advance(30_000);
    a.heartbeat();
    lab.advance(16_000);
    expect(converge(a)).toEqual([[0, 1, 2, 3]]);
  });
});

test.each([
  [{ memberId: '' }, 'INVALID_REQUEST'],
  [{ groupId: ' ' }, 'INVALID_REQUEST'],
  [{ rebalanceTimeoutMs: -1 }, 'INVALID_REQUEST'],
  [{ topicPartitions: null }, 'INVALID_REQUEST'],
  [{ subscribedTopicNames: null }, 'INVALID_REQUEST'],
  [{ memberEpoch: -2 }, 'INVALID_REQUEST'],
  [{ serverAssignor: 'x' }, 'UNSUPPORTED_ASSIGNOR'],
  [{ subscribedTopicRegex: '(' }, 'INVALID_REGULAR_EXPRESSION'],
  [{ memberEpoch: 1 }, 'GROUP_ID_NOT_FOUND'],
])('a first heartbeat with %o gets %s, and makes no group', (fields, error) => {
  const lab = new Lab();
  expect(new ConsumerMember(lab, 'a').heartbeat(fields)).toBe(error);
  expect(errorOf(lab.describeConsumer())).toBe('GROUP_ID_NOT_FOUND');
});

test('a full group refuses a newcomer', () => {
  expect(pair({ 'group.consumer.max.size': 1 }).b.heartbeat()).toBe('GROUP_MAX_SIZE_REACHED');
});

test('a half-done handover goes on under the next coordinator, from a compacted log', () => {
  const { lab, a, b } = pair(COMPACTING);
  for (let visit = 0; visit < 6; visit++) {
    const guest = new ConsumerMember(lab, `guest-${visit}`);
    converge(guest, a);
    guest.heartbeat({ memberEpoch: -1 });
    converge(a);
  }
  b.heartbeat();
  a.heartbeat();
  const before = lab.describeConsumer();
  expect(lab.compact()).toBeGreaterThan(0);
  lab.failOver();
  expect(lab.describeConsumer()).toEqual(before);
  expect(converge(b)).toEqual([[]]);
  expect(converge(a, b)).toEqual([
    [0, 1],
    [2, 3],
  ]);
});

test('200 members share 1,000 partitions evenly, and no partition ever has two owners', () => {
  const lab = new Lab({}, { racks: ['a'] });
  lab.createTopic('wide', { partitions: 1000 });
  const id = lab.coordinator();
  lab.coordinator = () => id;
  const connection = lab.connect(id);
  lab.ask = (api, body) => lab.run(connection.call(api, body, { timeoutMs: 1000 })).response;
  const members = Array.from(
    { length: 200 },
    (_, index) => new ConsumerMember(lab, `m${index}`, { subscribedTopicNames: ['wide'] }),
  );
  for (let round = 0; round < 5; round++) {
    for (const member of members) {
      member.heartbeat();
      const owned = members.flatMap(({ partitions }) => partitions);
      expect(new Set(owned).size).toBe(owned.length);
    }
    lab.advance(1000);
  }
  expect(new Set(members.map(({ partitions }) => partitions.length))).toEqual(new Set([5]));
});
