import { describe, expect, test } from 'vitest';
import { JoinGroup } from '../../src/main/protocol/messages/join-group.ts';
import { LeaveGroup } from '../../src/main/protocol/messages/leave-group.ts';
import { ListGroups } from '../../src/main/protocol/messages/list-groups.ts';
import { ClassicMember, errorOf, Lab, partitionsIn, stablePair } from './support.ts';

describe('a rebalance', () => {
  test('shows the members to the leader alone, and holds the others until it has assigned', () => {
    const lab = new Lab();
    const a = new ClassicMember(lab).join();
    expect(a.joined).toMatchObject({ generationId: 1, leader: a.memberId, protocolName: 'range' });
    expect(a.memberId).toMatch(/^test-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
    a.sync([[a, [0, 1, 2, 3]]]);

    const b = new ClassicMember(lab).join();
    expect(b.joined).toBeUndefined();
    expect(a.heartbeat()).toBe('REBALANCE_IN_PROGRESS');
    a.join();
    expect([a.joined.members.length, b.joined.members.length, b.generation]).toEqual([2, 0, 2]);
    expect(a.heartbeat()).toBe('NONE');

    const waiting = b.sync();
    expect(waiting.response).toBeUndefined();
    const leaders = a.sync([[b, [2, 3]]]);
    expect(partitionsIn(waiting.response)).toEqual([2, 3]);
    expect(leaders.response.assignment).toHaveLength(0);
    expect(
      lab
        .eventsOf('group-state-changed')
        .map(({ state }) => state)
        .slice(3),
    ).toEqual(['PreparingRebalance', 'CompletingRebalance', 'Stable']);
  });

  test('of a new group waits again for as long as members keep coming (KIP-134)', () => {
    const lab = new Lab({ 'group.initial.rebalance.delay.ms': 3000 });
    const a = new ClassicMember(lab).join();
    lab.advance(2000);
    const b = new ClassicMember(lab).join();
    expect(lab.until(() => a.joined && b.joined)).toBeCloseTo(4000, -3);
    expect([a.generation, b.generation]).toEqual([1, 1]);
  });

  test('drops a member that heartbeats but does not rejoin within the rebalance timeout', () => {
    const lab = new Lab();
    const [a, b] = stablePair(lab);
    a.join();
    for (let beat = 0; beat < 5; beat++) {
      lab.advance(10_000);
      expect(b.heartbeat()).toBe('REBALANCE_IN_PROGRESS');
    }
    lab.advance(10_000);
    expect(a.joined.members).toHaveLength(1);
    expect(b.heartbeat()).toBe('UNKNOWN_MEMBER_ID');
    expect(lab.departures()).toEqual(['rebalance-timeout']);
  });

  test('drops a leader that never assigns, and sends the others back to join', () => {
    const lab = new Lab();
    const [a, b] = stablePair(lab, { sessionTimeoutMs: 100_000 });
    a.join();
    b.join();
    const waiting = b.sync();
    expect(lab.until(() => waiting.response)).toBeCloseTo(60_000, -3);
    expect(errorOf(waiting.response)).toBe('REBALANCE_IN_PROGRESS');
    expect(b.join().joined.leader).toBe(b.memberId);
  });

  test('is held up by a ghost until its session ends', () => {
    const lab = new Lab();
    const [a] = stablePair(lab);
    a.join();
    expect(lab.until(() => a.joined)).toBeCloseTo(30_000, -3);
    expect(lab.departures()).toEqual(['session-timeout']);
  });

  test('waits for a client that was given its id, but no longer than its session (KIP-394)', () => {
    const lab = new Lab();
    const [a, b] = stablePair(lab);
    const protocols = [{ name: 'range', metadata: Buffer.alloc(0) }];
    const invitation = lab.ask(JoinGroup, {
      groupId: 'g',
      memberId: '',
      sessionTimeoutMs: 7000,
      protocolType: 'consumer',
      protocols,
    });
    expect(errorOf(invitation)).toBe('MEMBER_ID_REQUIRED');
    a.join();
    b.join();
    expect(lab.until(() => a.joined)).toBeCloseTo(7000, -3);
    expect(a.joined.members).toHaveLength(2);
  });

  test('is started by a follower only if its metadata has changed', () => {
    const lab = new Lab();
    const [a, b] = stablePair(lab);
    expect(b.join().generation).toBe(2);
    expect(a.heartbeat()).toBe('NONE');
    b.join({ topics: ['t', 'u'] });
    expect(a.heartbeat()).toBe('REBALANCE_IN_PROGRESS');
  });

  test('chooses the protocol with the most votes among those that all support', () => {
    const lab = new Lab();
    const a = new ClassicMember(lab).join({ names: ['own', 'range', 'sticky'] });
    for (let count = 0; count < 2; count++) new ClassicMember(lab).join({ names: ['sticky', 'range'] });
    expect(a.join({ names: ['own', 'range', 'sticky'] }).joined.protocolName).toBe('sticky');
  });

  test('answers a join that its member has sent again, so that no connection is left waiting', () => {
    const lab = new Lab();
    const [a] = stablePair(lab);
    const first = a.join().joining;
    a.join();
    expect(errorOf(first.response)).toBe('REBALANCE_IN_PROGRESS');
  });
});

test.each([
  [{ groupId: '' }, 'INVALID_GROUP_ID'],
  [{ sessionTimeoutMs: 5999 }, 'INVALID_SESSION_TIMEOUT'],
  [{ sessionTimeoutMs: 1_800_001 }, 'INVALID_SESSION_TIMEOUT'],
  [{ protocolType: 'connect' }, 'INCONSISTENT_GROUP_PROTOCOL'],
  [{ names: ['other'] }, 'INCONSISTENT_GROUP_PROTOCOL'],
  [{ groupId: 'new', names: [] }, 'INCONSISTENT_GROUP_PROTOCOL'],
])('a join with %o gets %s, and disturbs no one', (fields, error) => {
  const lab = new Lab();
  const [a] = stablePair(lab);
  expect(errorOf(new ClassicMember(lab).join(fields).joined)).toBe(error);
  expect(a.heartbeat()).toBe('NONE');
});

test('the longest instance id still gives a member id that can be stored', () => {
  const lab = new Lab();
  const a = new ClassicMember(lab, { groupInstanceId: 'i'.repeat(32_767) }).join();
  expect(errorOf(a.sync().response)).toBe('NONE');
  lab.failOver();
  expect(a.heartbeat()).toBe('NONE');
});

test('a full group refuses a newcomer', () => {
  const lab = new Lab({ 'group.max.size': 2 });
  stablePair(lab);
  expect(errorOf(new ClassicMember(lab).join().joined)).toBe('GROUP_MAX_SIZE_REACHED');
});

test('strangers and stale generations are told which they are', () => {
  const lab = new Lab();
  const [a] = stablePair(lab);
  expect(a.heartbeat({ memberId: 'x' })).toBe('UNKNOWN_MEMBER_ID');
  expect(a.heartbeat({ groupId: 'x' })).toBe('UNKNOWN_MEMBER_ID');
  expect(a.heartbeat({ generationId: 1 })).toBe('ILLEGAL_GENERATION');
  expect(errorOf(a.sync([], { generationId: 1 }).response)).toBe('ILLEGAL_GENERATION');
  expect(errorOf(a.sync([], { protocolName: 'x' }).response)).toBe('INCONSISTENT_GROUP_PROTOCOL');
  expect(errorOf(lab.ask(LeaveGroup, { groupId: 'g', memberId: 'x' }, 1))).toBe('UNKNOWN_MEMBER_ID');
});

test('the last member to leave empties the group, in a generation of its own', () => {
  const lab = new Lab();
  const [a, b] = stablePair(lab);
  expect([a.leave(), b.leave(), b.leave()]).toEqual(['NONE', 'NONE', 'UNKNOWN_MEMBER_ID']);
  expect(lab.describeClassic()).toMatchObject({ groupState: 'Empty', protocolType: 'consumer', members: [] });
  expect(new ClassicMember(lab).join().generation).toBe(4);
});

describe('a static member (KIP-345)', () => {
  const statics = (lab) => stablePair(lab, { groupInstanceId: 'a' }, { groupInstanceId: 'b' });

  test('comes back to its partitions with no rebalance, and fences its former self', () => {
    const lab = new Lab();
    const [a, b] = statics(lab);
    const again = new ClassicMember(lab, { groupInstanceId: 'b' }).join();
    expect(partitionsIn(again.sync().response)).toEqual([2, 3]);
    expect([a.heartbeat(), b.heartbeat(), b.commit(1)]).toEqual([
      'NONE',
      'FENCED_INSTANCE_ID',
      'FENCED_INSTANCE_ID',
    ]);
    lab.failOver();
    expect([again.heartbeat(), b.heartbeat()]).toEqual(['NONE', 'FENCED_INSTANCE_ID']);
  });

  test('that leads is told to skip the assignment or, in old versions, not told that it leads (KIP-814)', () => {
    const lab = new Lab();
    statics(lab);
    const { joined } = new ClassicMember(lab, { groupInstanceId: 'a' }).join();
    expect(joined).toMatchObject({ leader: joined.memberId, skipAssignment: true, members: { length: 2 } });
    const old = new ClassicMember(lab, { groupInstanceId: 'a' }).join({ version: 8 });
    expect(old.joined).toMatchObject({ leader: joined.memberId, members: [] });
  });

  test('keeps its place through a rebalance that it misses', () => {
    const lab = new Lab();
    const [, b] = stablePair(lab, { groupInstanceId: 'a', sessionTimeoutMs: 100_000 });
    b.join({ topics: ['t', 'u'] });
    lab.until(() => b.joined);
    expect(b.joined).toMatchObject({ leader: b.memberId, members: { length: 2 } });
  });

  test('that misses a rebalance with a timeout of zero still has its whole session', () => {
    const lab = new Lab();
    const [, b] = statics(lab);
    const a = new ClassicMember(lab, { groupInstanceId: 'a', rebalanceTimeoutMs: 0 }).join();
    b.leave();
    lab.advance(20_000);
    expect(a.heartbeat()).toBe('REBALANCE_IN_PROGRESS');
  });

  test('can be removed by its instance id alone', () => {
    const lab = new Lab();
    const [a] = statics(lab);
    const members = ['b', 'x'].map((groupInstanceId) => ({ memberId: '', groupInstanceId }));
    expect(lab.ask(LeaveGroup, { groupId: 'g', members }).members.map(errorOf)).toEqual([
      'NONE',
      'UNKNOWN_MEMBER_ID',
    ]);
    expect(a.heartbeat()).toBe('REBALANCE_IN_PROGRESS');
  });
});

test('groups are listed by state and type, and an unknown one is Dead', () => {
  const lab = new Lab();
  stablePair(lab);
  lab.commit(1, { groupId: 'offsets-only' });
  const list = (filters) => lab.ask(ListGroups, filters).groups.map(({ groupId }) => groupId);
  expect(list({})).toEqual(['g', 'offsets-only']);
  expect(list({ statesFilter: ['EMPTY'] })).toEqual(['offsets-only']);
  expect(list({ typesFilter: ['consumer'] })).toEqual([]);
  expect(lab.describeClassic('x')).toMatchObject({ groupState: 'Dead', errorCode: 69 });
  expect(errorOf(lab.describeConsumer('g'))).toBe('GROUP_ID_NOT_FOUND');
});
