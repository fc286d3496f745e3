import { expect, test } from 'vitest';
import { EndTxn } from '../../src/main/protocol/messages/end-txn.ts';
import { OffsetCommit } from '../../src/main/protocol/messages/offset-commit.ts';
import { started } from '../transactions/support.ts';
import { Lab, OFFSETS, stablePair, TRANSACTIONS } from './support.ts';

const announcedOffsets = (lab: Lab) =>
  lab.eventsOf('offsets-committed').map(({ offsets }) => offsets[0].offset);

test('a commit is announced once, though its coordinator dies before the followers hear that it is committed', () => {
  const lab = new Lab();
  lab.commit(1);
  const topics = [{ name: 't', partitions: [{ partitionIndex: 0, committedOffset: 2 }] }];
  lab.connect(lab.coordinator()).post(OffsetCommit, { groupId: 'g', topics });
  lab.until(() => announcedOffsets(lab).length === 2);
  lab.failOver(OFFSETS, 'kill');
  lab.commit(3);
  expect(announcedOffsets(lab)).toEqual([1, 2, 3]);
});

test('a step that its coordinator did not live to see committed is announced by the next', () => {
  const lab = new Lab();
  const producer = started(lab);
  producer.write();
  const { logEndOffset } = lab.replica(lab.coordinator(TRANSACTIONS), TRANSACTIONS);
  lab.connect(lab.coordinator(TRANSACTIONS)).post(EndTxn, { ...producer, committed: true });
  lab.until(() => [0, 1, 2].every((id) => lab.replica(id, TRANSACTIONS).logEndOffset > logEndOffset));
  lab.failOver(TRANSACTIONS, 'kill');
  expect(lab.eventsOf('transaction-state-changed').map(({ state, cause }) => [state, cause])).toEqual([
    ['Empty', 'producer'],
    ['Ongoing', 'producer'],
    ['PrepareCommit', 'producer'],
    ['CompleteCommit', 'markers-written'],
  ]);
});

test('a coordinator that was replaced, and cannot know it, reports no departures', () => {
  const lab = new Lab();
  const members = stablePair(lab);
  const old = lab.coordinator();
  lab.command({ type: 'net.isolate', nodeId: old });
  lab.until(() => lab.coordinator() !== old);
  for (let round = 0; round < 4; round++) {
    lab.advance(10_000);
    expect(members.map((member) => member.heartbeat())).toEqual(['NONE', 'NONE']);
  }
  expect([lab.departures(), lab.eventsOf('group-state-changed').at(-1).state]).toEqual([[], 'Stable']);
});
