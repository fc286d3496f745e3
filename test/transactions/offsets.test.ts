import { expect, test } from 'vitest';
import { isControl } from '../../src/main/protocol/records/batch.ts';
import { COMPACTING, Lab, OFFSETS, stablePair } from '../groups/support.ts';
import { started } from './support.ts';

function pendingOffset(lab, offset) {
  const producer = started(lab);
  expect([producer.addGroup(), producer.commitOffset(offset)]).toEqual(['NONE', 'NONE']);
  return producer;
}

test.each([
  [true, 9],
  [false, 1],
])(
  'an offset is unstable until its transaction ends (committed: %s), also across a failover',
  (committed, offset) => {
    const lab = new Lab();
    lab.commit(1);
    const producer = pendingOffset(lab, 9);
    lab.failOver();
    expect([lab.committed(), lab.committed({ requireStable: true })]).toEqual([1, 'UNSTABLE_OFFSET_COMMIT']);
    producer.finish(committed);
    expect(lab.committed({ requireStable: true })).toBe(offset);
    expect(lab.eventsOf('offsets-committed').filter(({ transactional }) => transactional)).toHaveLength(
      Number(committed),
    );
    lab.failOver();
    expect(lab.committed({ requireStable: true })).toBe(offset);
  },
);

test('a plain commit made after a transactional one wins, as it will after compaction', () => {
  const lab = new Lab();
  const producer = pendingOffset(lab, 9);
  lab.commit(5);
  producer.finish(true);
  expect(lab.committed()).toBe(5);
});

test('a group must be in the transaction before its offsets can be', () => {
  const producer = started(new Lab());
  expect([producer.commitOffset(1), producer.commitOffset(1, {}, 3)]).toEqual([
    'TRANSACTION_ABORTABLE',
    'INVALID_TXN_STATE',
  ]);
});

test('a producer cannot commit for a member that has lost its partitions (KIP-447)', () => {
  const lab = new Lab();
  const [{ identity }] = stablePair(lab);
  const producer = pendingOffset(lab, 1);
  const asMember = (generationIdOrMemberEpoch, memberId = identity.memberId) =>
    producer.commitOffset(2, { memberId, generationIdOrMemberEpoch });
  expect([asMember(2), asMember(1), asMember(2, 'gone')]).toEqual([
    'NONE',
    'ILLEGAL_GENERATION',
    'UNKNOWN_MEMBER_ID',
  ]);
});

test('compaction keeps the last committed offset, whatever was aborted after it', () => {
  const lab = new Lab(COMPACTING);
  const producer = started(lab);
  for (let offset = 1; offset <= 30; offset++) {
    producer.addGroup();
    producer.commitOffset(offset);
    producer.finish(offset <= 10);
  }
  lab.compact();
  const commits = lab.batchesOnDisk(lab.coordinator(), OFFSETS).filter((batch) => !isControl(batch));
  expect(commits.length).toBeLessThan(10);
  lab.failOver();
  expect(lab.committed({ requireStable: true })).toBe(10);
});
