import { describe, expect, it } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { AlterPartitionReassignments } from '../../src/main/protocol/messages/alter-partition-reassignments.ts';
import { DeleteTopics } from '../../src/main/protocol/messages/delete-topics.ts';
import { ElectLeaders } from '../../src/main/protocol/messages/elect-leaders.ts';
import { OnePartition, TOPIC, values } from '../support/one-partition.ts';
import { produce } from '../support/raw-produce.ts';

const controllerOf = (lab) => lab.cluster.status().controller;

describe('a controller that stands apart', () => {
  it('elects nobody while it is down, and comes back in a new epoch', () => {
    const lab = new OnePartition();
    lab.act('kill', 100, 0);
    lab.advance(60_000);
    expect([controllerOf(lab).id, lab.state.leader]).toEqual([-1, 0]);
    lab.act('start', 100);
    expect(controllerOf(lab)).toMatchObject({ id: 100, epoch: 2 });
    expect(Math.round(lab.untilLeader(1) / 1_000)).toBe(9);
  });

  it('fences nobody for the time that it was frozen itself', () => {
    const lab = new OnePartition();
    lab.act('freeze', 100);
    lab.advance(20_000);
    lab.act('start', 100);
    lab.advance(20_000);
    expect([lab.eventsOf('broker-fenced'), controllerOf(lab).epoch]).toEqual([[], 1]);
  });

  it('keeps a restarted broker waiting until the session of its last life has run out', () => {
    const lab = new OnePartition();
    lab.act('kill', 0);
    const killedAtMs = lab.clock.nowMs();
    lab.act('start', 0);
    expect(lab.clock.nowMs() - killedAtMs).toBeGreaterThan(7_000);
    expect([lab.cluster.status().brokers[0].state, lab.state.leader]).toEqual(['running', 1]);
  });

  it('fences a frozen leader, which follows its successor when it thaws', () => {
    const lab = new OnePartition();
    lab.act('freeze', 0);
    lab.untilLeader(1);
    expect(produce(lab, 1, 'm5').baseOffset).toBe(5);
    lab.act('start', 0);
    lab.untilInSync();
    expect([lab.replica(0, TOPIC).role, lab.logOf(0)]).toEqual(['follower', values(0, 6)]);
  });
});

describe('the controller of a combined cluster', () => {
  it.each([
    ['is killed', { type: 'node.act', action: 'kill', nodeId: 0 }],
    ['is frozen', { type: 'node.act', action: 'freeze', nodeId: 0 }],
    ['is cut off', { type: 'net.isolate', nodeId: 0 }],
  ])('moves, in a new epoch, when its broker %s', (_, command) => {
    const lab = new OnePartition({ combined: true });
    expect(controllerOf(lab)).toEqual({ id: 0, epoch: 1 });
    lab.command(command);
    lab.untilLeader(1);
    expect(controllerOf(lab)).toEqual({ id: 1, epoch: 2 });
    lab.heal();
    lab.act('start', 0);
    lab.untilInSync();
    expect(controllerOf(lab)).toEqual({ id: 1, epoch: 2 });
  });

  it('is gone while no majority of the brokers runs', () => {
    const lab = new OnePartition({ combined: true });
    lab.act('kill', 1, 2);
    lab.advance(60_000);
    expect([controllerOf(lab).id, lab.state.isr]).toEqual([-1, [0, 1, 2]]);
    lab.act('start', 1);
    lab.until(() => String(lab.state.isr.toSorted()) === '0,1');
    expect(controllerOf(lab)).toEqual({ id: 0, epoch: 2 });
  });
});

describe('an election by hand', () => {
  const elect = (lab, brokerId, electionType) =>
    lab.request(brokerId, ElectLeaders, {
      electionType,
      topicPartitions: [{ topic: TOPIC, partitions: [0] }],
    }).replicaElectionResults[0].partitionResult[0].errorCode;

  it('prefers the first replica, once that is in sync', () => {
    const lab = new OnePartition();
    expect(elect(lab, 1, 0)).toBe(ErrorCode.ELECTION_NOT_NEEDED);
    lab.act('stop', 0);
    expect(elect(lab, 1, 0)).toBe(ErrorCode.PREFERRED_LEADER_NOT_AVAILABLE);
    lab.act('start', 0);
    lab.untilInSync();
    expect([elect(lab, 1, 0), lab.state.leader, lab.state.leaderEpoch]).toEqual([ErrorCode.NONE, 0, 2]);
  });

  it('can be unclean, whatever the setting', () => {
    const lab = new OnePartition();
    lab.act('stop', 2, 1, 0);
    lab.act('start', 2);
    expect([lab.state.leader, elect(lab, 2, 1)]).toEqual([-1, ErrorCode.NONE]);
    expect(lab.state).toMatchObject({ leader: 2, isr: [2], elr: [] });
  });
});

describe('a reassignment', () => {
  const reassign = (lab, replicas) =>
    lab.request(1, AlterPartitionReassignments, {
      topics: [{ name: TOPIC, partitions: [{ partitionIndex: 0, replicas }] }],
    }).responses[0].partitions[0].errorCode;
  const fourBrokers = () => new OnePartition({ racks: ['a', 'b', 'c', 'd'] });

  it('keeps the old replicas until the new one is in sync, then moves the leader and deletes its log', () => {
    const lab = fourBrokers();
    lab.stall(3);
    reassign(lab, [3, 1, 2]);
    lab.advance(5_000);
    expect(lab.state).toMatchObject({
      leader: 0,
      replicas: [3, 1, 2, 0],
      addingReplicas: [3],
      removingReplicas: [0],
    });
    lab.heal();
    lab.untilLeader(3);
    expect(lab.state).toMatchObject({ replicas: [3, 1, 2], addingReplicas: [], removingReplicas: [] });
    expect([lab.logOf(3), lab.logOf(0), produce(lab, 3, 'm').baseOffset]).toEqual([values(0, 5), [], 5]);
  });

  it('can be cancelled', () => {
    const lab = fourBrokers();
    lab.stall(3);
    reassign(lab, [0, 1, 3]);
    expect([reassign(lab, null), reassign(lab, null)]).toEqual([
      ErrorCode.NONE,
      ErrorCode.NO_REASSIGNMENT_IN_PROGRESS,
    ]);
    expect(lab.state).toMatchObject({ replicas: [0, 1, 2], isr: [0, 1, 2] });
  });

  it('changes the replication factor either way', () => {
    const lab = fourBrokers();
    reassign(lab, [0, 1, 2, 3]);
    lab.untilInSync();
    expect(lab.logOf(3)).toEqual(values(0, 5));
    reassign(lab, [3]);
    lab.untilLeader(3);
    expect([lab.state.isr, produce(lab, 3, 'm').baseOffset]).toEqual([[3], 5]);
  });
});

describe('deleting a topic', () => {
  const deleteTopic = (lab) =>
    lab.request(0, DeleteTopics, { topics: [{ name: TOPIC }], timeoutMs: 1_000 }).responses[0].errorCode;
  const deletions = (lab) => lab.cluster.status().deletions.map(({ stage, brokerIds }) => [stage, brokerIds]);
  const folders = (lab) => lab.files.list('broker-2').filter((name) => name.startsWith(`${TOPIC}-0`));

  it('marks it, renames its folders as each broker hears, and removes them a minute later', () => {
    const lab = new OnePartition();
    lab.act('stop', 2);
    deleteTopic(lab);
    expect([lab.cluster.status().topics, deletions(lab), folders(lab)]).toEqual([
      [],
      [['marked', [0, 1, 2]]],
      ['t-0'],
    ]);
    lab.act('start', 2);
    expect([deletions(lab), folders(lab)]).toEqual([
      [['renamed', [0, 1, 2]]],
      [expect.stringMatching(/-delete$/)],
    ]);
    lab.advance(61_000);
    expect([deletions(lab), folders(lab)]).toEqual([[], []]);
  });

  it('never lets a broker that missed it serve the old records under the same name', () => {
    const lab = new OnePartition();
    lab.act('kill', 2);
    deleteTopic(lab);
    lab.createTopic(TOPIC, { assignment: [[0, 1, 2]] });
    lab.act('start', 2);
    lab.untilInSync();
    expect([produce(lab, 0, 'new').baseOffset, lab.logOf(2)]).toEqual([0, ['new']]);
  });

  it('is refused with delete.topic.enable=false', () => {
    const lab = new OnePartition({ settings: { 'delete.topic.enable': false } });
    expect([deleteTopic(lab), lab.logOf(0)]).toEqual([ErrorCode.TOPIC_DELETION_DISABLED, values(0, 5)]);
  });
});
