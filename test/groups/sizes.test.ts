import { expect, test } from 'vitest';
import { DeleteGroups } from '../../src/main/protocol/messages/delete-groups.ts';
import { OffsetCommit } from '../../src/main/protocol/messages/offset-commit.ts';
import { started } from '../transactions/support.ts';
import { ConsumerMember, errorOf, Lab } from './support.ts';

/** Forty keys of this length are more than one batch can hold. */
const LONG = 'x'.repeat(32_000);
const FORTY = Array.from({ length: 40 }, (_, index) => index);

test('transactions time out and are forgotten, however many are due together', () => {
  const lab = new Lab({
    'transactional.id.expiration.ms': 30_000,
    'transaction.remove.expired.transaction.cleanup.interval.ms': 30_000,
  });
  const producers = FORTY.map((index) => started(lab, LONG + index, { transactionTimeoutMs: 5000 }));
  for (const producer of producers) producer.add();
  const states = () => new Set(producers.map((each) => each.describe().transactionState || 'forgotten'));
  lab.advance(20_000);
  expect(states()).toEqual(new Set(['CompleteAbort']));
  lab.advance(60_000);
  expect(states()).toEqual(new Set(['forgotten']));
});

test.each([
  ['deleted', (lab) => lab.ask(DeleteGroups, { groupsNames: [LONG] })],
  ['expired', (lab) => lab.advance(80_000)],
])('a group with more offsets than fit into a batch can be %s', (_, remove) => {
  const lab = new Lab({ 'offsets.retention.minutes': 1, 'offsets.retention.check.interval.ms': 70_000 });
  lab.createTopic('wide', { partitions: FORTY.length });
  for (const partition of FORTY)
    expect(lab.commit(1, { groupId: LONG, topic: 'wide', partition })).toBe('NONE');
  remove(lab);
  expect(lab.describeClassic(LONG).groupState).toBe('Dead');
});

test('a commit whose keys would fill the memory is refused, as any that is too large', () => {
  const lab = new Lab({ 'socket.request.max.bytes': 5_000_000 });
  const partitions = Array(200_000).fill({ partitionIndex: 0, committedOffset: 1 });
  const { topics } = lab.ask(OffsetCommit, { groupId: LONG, topics: [{ name: 't', partitions }] });
  expect(errorOf(topics[0].partitions[0])).toBe('UNKNOWN_SERVER_ERROR');
});

test('a short pattern that stands for a huge one is refused', () => {
  const member = new ConsumerMember(new Lab(), 'a');
  expect(member.heartbeat({ subscribedTopicRegex: '(a?){999}'.repeat(20) })).toBe(
    'INVALID_REGULAR_EXPRESSION',
  );
  expect(member.heartbeat({ subscribedTopicRegex: '[a-z]{1,249}' })).toBe('NONE');
});
