import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FindCoordinator } from '../../src/main/protocol/messages/find-coordinator.ts';
import { Heartbeat } from '../../src/main/protocol/messages/heartbeat.ts';
import { OffsetCommit } from '../../src/main/protocol/messages/offset-commit.ts';
import { OffsetFetch } from '../../src/main/protocol/messages/offset-fetch.ts';
import { SimCluster } from '../support/sim-cluster.ts';
import { ClassicMember, COMPACTING, errorOf, Lab, OFFSETS, partitionsIn, stablePair } from './support.ts';

const commitOf = (committedOffset) => ({
  groupId: 'g',
  topics: [{ name: 't', partitions: [{ partitionIndex: 0, committedOffset }] }],
});

test.each([
  ['test01', 31],
  ['my-group', 12],
  // Its hash is the lowest int32, which has no absolute value.
  ['polygenelubricants', 0],
])('the offsets topic is made on first use, and %s lives in partition %i', (groupId, partition) => {
  const sim = new SimCluster();
  sim.createTopic('t');
  const [{ nodeId }] = sim.request(0, FindCoordinator, { coordinatorKeys: [groupId] }).coordinators;
  sim.advance(100);
  const commit = (brokerId) =>
    errorOf(sim.request(brokerId, OffsetCommit, { ...commitOf(1), groupId }).topics[0].partitions[0]);
  expect([commit((nodeId + 1) % 3), commit(nodeId)]).toEqual(['NOT_COORDINATOR', 'NONE']);
  expect(sim.partition(OFFSETS, partition)).toMatchObject({ leader: nodeId, highWatermark: 1 });
});

test('a group goes on under its next coordinator with no rebalance, and sessions run there too', () => {
  const lab = new Lab();
  const [a, b] = stablePair(lab);
  a.commit(5);
  lab.failOver(OFFSETS, 'kill');
  expect([a.heartbeat(), lab.committed(), partitionsIn(a.sync().response)]).toEqual(['NONE', 5, [0, 1]]);
  lab.until(() => lab.departures().length > 0);
  expect(b.heartbeat()).toBe('UNKNOWN_MEMBER_ID');
});

test('groups and offsets outlive the whole cluster', () => {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
  const lab = new Lab({}, { databasePath: join(folder, 'cluster.sqlite') });
  onTestFinished(() => {
    lab.close();
    rmSync(folder, { recursive: true });
  });
  const [a] = stablePair(lab);
  a.commit(5);
  lab.reopen();
  lab.advance(1000);
  expect([a.heartbeat(), lab.committed()]).toEqual(['NONE', 5]);
});

test('members that wait are sent on when their coordinator resigns', () => {
  const lab = new Lab();
  const [a] = stablePair(lab);
  a.join();
  const other = { groupId: 'h' };
  const [leader, follower] = stablePair(lab, other, other);
  leader.join();
  const syncing = follower.join().sync();
  lab.failOver();
  expect([errorOf(a.joined), errorOf(syncing.response)]).toEqual(['NOT_COORDINATOR', 'NOT_COORDINATOR']);
});

test('a loading coordinator never says that there is no offset, and lets heartbeats pass', () => {
  const lab = new Lab(COMPACTING);
  const [a] = stablePair(lab);
  for (let offset = 1; offset <= 30; offset++) a.commit(offset);
  const id = lab.coordinator();
  lab.act('stop', ...lab.followers(), id);
  const answers = new Set();
  const beats = new Set();
  const { process } = lab.client('prober');
  const groups = [{ groupId: 'g', topics: null }];
  const timer = process.every(
    () => 0.25,
    () => {
      lab.connect(id).send(OffsetFetch, { groups }, { timeoutMs: 100 }, ({ response }) => {
        const [group] = response?.groups ?? [];
        if (group)
          answers.add(group.errorCode ? errorOf(group) : group.topics[0]?.partitions[0].committedOffset);
      });
      lab
        .connect(id)
        .send(
          Heartbeat,
          a.identity,
          { timeoutMs: 100 },
          ({ response }) => response && beats.add(errorOf(response)),
        );
    },
  );
  lab.act('start', id);
  lab.until(() => answers.has(30));
  timer.cancel();
  answers.delete('NOT_COORDINATOR');
  beats.delete('NOT_COORDINATOR');
  expect([[...answers], [...beats]]).toEqual([['COORDINATOR_LOAD_IN_PROGRESS', 30], ['NONE']]);
});

test('a commit is neither answered nor readable until it is replicated', () => {
  const lab = new Lab();
  lab.commit(1);
  lab.command({ type: 'net.stall', nodeId: lab.followers()[0] });
  lab.advance(600);
  const commit = lab.begin(OffsetCommit, commitOf(2));
  expect([commit.response, lab.committed(), lab.eventsOf('offsets-committed').length]).toEqual([
    undefined,
    1,
    1,
  ]);
  expect(lab.committed({ requireStable: true })).toBe('COORDINATOR_NOT_AVAILABLE');
  expect(errorOf(commit.response.topics[0].partitions[0])).toBe('COORDINATOR_NOT_AVAILABLE');

  // It timed out, yet it is in the log.
  lab.command({ type: 'net.heal' });
  lab.advance(2000);
  expect(lab.committed()).toBe(2);
});

test('a commit that only the old coordinator had is gone for good', () => {
  const lab = new Lab();
  lab.commit(1);
  const old = lab.coordinator();
  lab.command({ type: 'net.isolate', nodeId: old });
  expect(lab.commit(2)).toBe('COORDINATOR_NOT_AVAILABLE');
  lab.until(() => lab.coordinator() !== old);
  lab.command({ type: 'net.heal' });
  lab.until(() => lab.partition(OFFSETS).isr.length === 3);
  lab.failOver();
  expect([lab.coordinator(), lab.committed()]).toEqual([old, 1]);
});

test('what the log refuses leaves no trace', () => {
  const lab = new Lab();
  lab.commit(1);
  const a = new ClassicMember(lab).join();
  lab.act('stop', ...lab.followers());
  expect(lab.commit(2, { groupId: 'new' })).toBe('COORDINATOR_NOT_AVAILABLE');
  expect(errorOf(a.sync([[a, [0]]]).response)).toBe('COORDINATOR_NOT_AVAILABLE');
  expect(lab.describeClassic('new').groupState).toBe('Dead');
  expect(lab.describeClassic().groupState).toBe('PreparingRebalance');
  expect(lab.committed({ requireStable: true })).toBe(1);
});

test('a compacted log loads to the same state', () => {
  const lab = new Lab(COMPACTING);
  const [a] = stablePair(lab);
  for (let offset = 1; offset <= 60; offset++) a.commit(offset, { partition: offset % 2 });
  expect(lab.compact()).toBeGreaterThan(0);
  lab.failOver();
  expect([a.heartbeat(), lab.committed(), lab.committed({ partition: 1 })]).toEqual(['NONE', 60, 59]);
});

test('a static member is not fenced by a newcomer that the log refuses', () => {
  const lab = new Lab();
  const [a] = stablePair(lab, { groupInstanceId: 'a' });
  lab.act('stop', ...lab.followers());
  const newcomer = new ClassicMember(lab, { groupInstanceId: 'a' }).join();
  expect([errorOf(newcomer.joined), a.heartbeat(), lab.departures()]).toEqual([
    'COORDINATOR_NOT_AVAILABLE',
    'NONE',
    [],
  ]);
});

test('a leader that assigns twice leaves one assignment, under this coordinator and the next', () => {
  const lab = new Lab();
  const a = new ClassicMember(lab).join();
  lab.command({ type: 'net.stall', nodeId: lab.followers()[0] });
  lab.advance(600);
  a.sync([[a, [0]]]);
  const again = a.sync([[a, [1]]]);
  lab.command({ type: 'net.heal' });
  lab.until(() => again.response);
  lab.failOver();
  expect([partitionsIn(again.response), partitionsIn(a.sync().response)]).toEqual([[0], [0]]);
});
