import { describe, expect, test } from 'vitest';
import { DeleteGroups } from '../../src/main/protocol/messages/delete-groups.ts';
import { DeleteTopics } from '../../src/main/protocol/messages/delete-topics.ts';
import { OffsetCommit } from '../../src/main/protocol/messages/offset-commit.ts';
import { OffsetDelete } from '../../src/main/protocol/messages/offset-delete.ts';
import { OffsetFetch } from '../../src/main/protocol/messages/offset-fetch.ts';
import { errorOf, Lab, stablePair } from './support.ts';

test('a commit comes back whole, and each refused partition has its own error', () => {
  const lab = new Lab();
  const partitions = [
    { partitionIndex: 0, committedOffset: 2 ** 40, committedLeaderEpoch: 3, committedMetadata: '元数据' },
    { partitionIndex: 1, committedOffset: 1, committedMetadata: 'x'.repeat(4097) },
    { partitionIndex: 9, committedOffset: 1 },
  ];
  const results = lab.ask(OffsetCommit, { groupId: 'g', topics: [{ name: 't', partitions }] }).topics[0]
    .partitions;
  expect(Object.fromEntries(results.map((each) => [each.partitionIndex, errorOf(each)]))).toEqual({
    0: 'NONE',
    1: 'OFFSET_METADATA_TOO_LARGE',
    9: 'UNKNOWN_TOPIC_OR_PARTITION',
  });
  lab.failOver();
  expect(lab.ask(OffsetFetch, { groupId: 'g', topics: null }, 7).topics).toEqual([
    {
      name: 't',
      partitions: [
        {
          partitionIndex: 0,
          committedOffset: 2 ** 40,
          committedLeaderEpoch: 3,
          metadata: '元数据',
          errorCode: 0,
        },
      ],
    },
  ]);
  expect([lab.committed({ partition: 1 }), lab.committed({ groupId: 'x' })]).toEqual([-1, -1]);
});

test('the last commit wins, even a lower one, and events say what it replaced', () => {
  const lab = new Lab();
  lab.commit(10);
  lab.commit(5);
  expect(lab.committed()).toBe(5);
  expect(lab.eventsOf('offsets-committed')[1]).toMatchObject({
    clientId: 'test',
    offsets: [{ offset: 5, previousOffset: 10 }],
  });
});

test('members may commit while they rejoin, but not while they wait for the assignment', () => {
  const lab = new Lab();
  const [a, b] = stablePair(lab);
  a.join();
  expect(b.commit(1)).toBe('NONE');
  b.join();
  expect(b.commit(2)).toBe('REBALANCE_IN_PROGRESS');
  expect(b.commit(2, { generationIdOrMemberEpoch: 2 })).toBe('ILLEGAL_GENERATION');
});

test('an outsider may commit only to a group with no members', () => {
  const lab = new Lab();
  const members = stablePair(lab);
  expect(lab.commit(1)).toBe('UNKNOWN_MEMBER_ID');
  for (const member of members) member.leave();
  expect(lab.commit(1)).toBe('NONE');
  const unknown = { groupId: 'x', generationIdOrMemberEpoch: 1 };
  expect([lab.commit(1, unknown), lab.commit(1, { ...unknown, version: 8 })]).toEqual([
    'GROUP_ID_NOT_FOUND',
    'ILLEGAL_GENERATION',
  ]);
});

test('a group is deleted with its offsets, but only once it is empty', () => {
  const lab = new Lab();
  const remove = () => errorOf(lab.ask(DeleteGroups, { groupsNames: ['g'] }).results[0]);
  const members = stablePair(lab);
  members[0].commit(1);
  expect(remove()).toBe('NON_EMPTY_GROUP');
  for (const member of members) member.leave();
  expect(remove()).toBe('NONE');
  lab.failOver();
  expect([remove(), lab.committed()]).toEqual(['GROUP_ID_NOT_FOUND', -1]);
});

test('offsets can be deleted only for topics that the group does not read (KIP-496)', () => {
  const lab = new Lab();
  lab.createTopic('u');
  const [a] = stablePair(lab);
  for (const topic of ['t', 'u']) a.commit(1, { topic });
  const topics = ['t', 'u', 'v'].map((name) => ({ name, partitions: [{ partitionIndex: 0 }] }));
  const results = lab
    .ask(OffsetDelete, { groupId: 'g', topics })
    .topics.map(({ partitions }) => errorOf(partitions[0]));
  expect(results).toEqual(['GROUP_SUBSCRIBED_TO_TOPIC', 'NONE', 'UNKNOWN_TOPIC_OR_PARTITION']);
  expect([lab.committed(), lab.committed({ topic: 'u' })]).toEqual([1, -1]);
});

describe('a topic that is deleted and created again has no offsets', () => {
  const recreate = (lab) => {
    lab.ask(DeleteTopics, { topics: [{ name: 't' }], timeoutMs: 1000 });
    lab.createTopic('t', { replicas: 1 });
  };

  test('as they go with it', () => {
    const lab = new Lab();
    lab.commit(7);
    recreate(lab);
    expect(lab.committed()).toBe(-1);
    expect(lab.eventsOf('offsets-removed')).toMatchObject([{ reason: 'topic-deleted' }]);
  });

  test('even if the coordinator could not write at the time', () => {
    const lab = new Lab();
    lab.commit(7);
    lab.act('stop', ...lab.followers());
    recreate(lab);
    expect(lab.committed()).toBe(-1);
  });
});

describe('retention (KIP-211)', () => {
  const SHORT = { 'offsets.retention.minutes': 1, 'offsets.retention.check.interval.ms': 5000 };

  test('spares subscribed topics, and runs from when the group empties', () => {
    const lab = new Lab(SHORT);
    lab.createTopic('u');
    const members = stablePair(lab, { sessionTimeoutMs: 600_000 }, { sessionTimeoutMs: 600_000 });
    for (const topic of ['t', 'u']) members[0].commit(1, { topic });
    lab.advance(70_000);
    expect([lab.committed(), lab.committed({ topic: 'u' })]).toEqual([1, -1]);
    for (const member of members) member.leave();
    lab.failOver();
    lab.advance(45_000);
    expect(lab.committed()).toBe(1);
    lab.advance(25_000);
    expect([lab.committed(), lab.describeClassic().groupState]).toEqual([-1, 'Dead']);
  });

  test('runs from each commit where no member ever joined, or is what an old client asks for', () => {
    const lab = new Lab(SHORT);
    lab.commit(1);
    lab.commit(1, { partition: 1, retentionTimeMs: 100_000, version: 4 });
    lab.failOver();
    lab.advance(70_000);
    expect([lab.committed(), lab.committed({ partition: 1 })]).toEqual([-1, 1]);
    lab.advance(40_000);
    expect(lab.committed({ partition: 1 })).toBe(-1);
  });
});
