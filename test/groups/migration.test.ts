import { expect, test } from 'vitest';
import {
  AT_ONCE,
  ClassicMember,
  COMPACTING,
  ConsumerMember,
  converge,
  errorOf,
  Lab,
  partitionsIn,
  stablePair,
} from './support.ts';

test('an empty group takes the protocol of whoever joins it, and keeps its offsets', () => {
  const lab = new Lab({ ...AT_ONCE, ...COMPACTING, 'group.consumer.migration.policy': 'disabled' });
  lab.commit(5);
  for (let round = 0; round < 3; round++) {
    const modern = new ConsumerMember(lab, 'm');
    expect(converge(modern)).toEqual([[0, 1, 2, 3]]);
    modern.heartbeat({ memberEpoch: -1 });
    const classic = new ClassicMember(lab).join();
    expect(classic.generation).toBe(1);
    classic.leave();
  }
  lab.compact();
  lab.failOver();
  expect([lab.describeClassic().groupState, lab.committed()]).toEqual(['Empty', 5]);
});

test('a running group is upgraded by its first KIP-848 member, and downgraded when that leaves', () => {
  const lab = new Lab(AT_ONCE);
  const a = new ClassicMember(lab).join();
  a.sync([[a, [0, 1, 2, 3]]]);
  const modern = new ConsumerMember(lab, 'm');
  expect(converge(modern)).toEqual([[]]);
  expect(lab.describeConsumer().members.map(({ memberType }) => memberType)).toEqual([0, 1]);

  // A cooperative member: it hears what to give up, and rejoins without it.
  expect([a.heartbeat(), a.commit(1)]).toEqual(['REBALANCE_IN_PROGRESS', 'NONE']);
  expect(partitionsIn(a.join({ owned: [0, 1, 2, 3] }).sync().response)).toEqual([0, 1]);
  expect(converge(modern)).toEqual([[]]);
  lab.failOver();
  expect(partitionsIn(a.join({ owned: [0, 1] }).sync().response)).toEqual([0, 1]);
  expect([a.heartbeat(), ...converge(modern)]).toEqual(['NONE', [2, 3]]);

  modern.heartbeat({ memberEpoch: -1 });
  expect([a.heartbeat(), a.commit(2)]).toEqual(['REBALANCE_IN_PROGRESS', 'NONE']);
  expect(a.join().joined.leader).toBe(a.memberId);
  expect(lab.describeClassic().groupState).toBe('CompletingRebalance');
});

test('a classic member joins a KIP-848 group, and is called back when its partitions are free', () => {
  const lab = new Lab(AT_ONCE);
  const modern = new ConsumerMember(lab, 'm');
  modern.heartbeat();
  const a = new ClassicMember(lab).join();
  expect([a.joined.leader, partitionsIn(a.sync().response), a.heartbeat()]).toEqual(['', [], 'NONE']);
  converge(modern);
  expect(a.heartbeat()).toBe('REBALANCE_IN_PROGRESS');
  expect(partitionsIn(a.join().sync().response)).toEqual([2, 3]);
  expect(errorOf(new ClassicMember(lab).join({ names: ['other'] }).joined)).toBe(
    'INCONSISTENT_GROUP_PROTOCOL',
  );
  expect([a.leave(), ...converge(modern)]).toEqual(['NONE', [0, 1, 2, 3]]);
});

test('a static member changes protocol both ways and keeps its partitions', () => {
  const lab = new Lab(AT_ONCE);
  const [a] = stablePair(lab, {}, { groupInstanceId: 'b' });
  const modern = new ConsumerMember(lab, 'm', { instanceId: 'b' });
  expect([...converge(modern), a.heartbeat()]).toEqual([[2, 3], 'NONE']);
  modern.heartbeat({ memberEpoch: -2 });
  const b = new ClassicMember(lab, { groupInstanceId: 'b' }).join();
  expect([partitionsIn(b.sync().response), a.heartbeat()]).toEqual([[2, 3], 'NONE']);
  expect(lab.describeClassic().groupState).toBe('Stable');
});

test('with migration disabled, each protocol refuses the other', () => {
  const lab = new Lab({ 'group.consumer.migration.policy': 'disabled' });
  stablePair(lab);
  expect(new ConsumerMember(lab, 'm').heartbeat()).toBe('GROUP_ID_NOT_FOUND');
  new ConsumerMember(lab, 'm').heartbeat({ groupId: 'h' });
  expect(errorOf(new ClassicMember(lab, { groupId: 'h' }).join().joined)).toBe('INCONSISTENT_GROUP_PROTOCOL');
});

test.each([
  ['is not of consumers', { protocolType: 'connect' }],
  ['has a malformed subscription', { protocols: [{ name: 'range', metadata: Buffer.from('x') }] }],
])('a group that %s is left as it is', (_, fields) => {
  const lab = new Lab();
  const [a] = stablePair(lab, fields, fields);
  expect([new ConsumerMember(lab, 'm').heartbeat(), a.heartbeat()]).toEqual(['GROUP_ID_NOT_FOUND', 'NONE']);
});

test('where downgrades are off, classic members still take over from the last KIP-848 member', () => {
  const lab = new Lab({ ...AT_ONCE, 'group.consumer.migration.policy': 'upgrade' });
  const modern = new ConsumerMember(lab, 'm');
  modern.heartbeat();
  const a = new ClassicMember(lab).join();
  a.sync();
  modern.heartbeat({ memberEpoch: -1 });
  expect(a.heartbeat()).toBe('REBALANCE_IN_PROGRESS');
  expect(partitionsIn(a.join().sync().response)).toEqual([0, 1, 2, 3]);
});
