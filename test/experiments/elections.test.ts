import { describe, expect, it } from 'vitest';
import { OnePartition, values } from '../support/one-partition.ts';

const FIRST_FIVE = values(0, 5);
const lastElection = (lab) => lab.eventsOf('leader-elected').at(-1).election;

describe('a lone leader that loses power', () => {
  function losePower(minInsyncReplicas) {
    const lab = new OnePartition({ topicSettings: { 'min.insync.replicas': minInsyncReplicas } });
    const { seen } = lab.reader();
    lab.act('stop', 1, 2);
    const offsets = lab.write(values(5, 10));
    lab.advance(1_000);
    lab.act('power-off', 0);
    lab.act('start', 0);
    return { lab, offsets, seen };
  }

  it('loses acknowledged and read records with min ISR 1, although unclean election is off', () => {
    const { lab, offsets, seen } = losePower(1);
    expect([offsets, seen]).toEqual([[5, 6, 7, 8, 9], values(0, 10)]);
    expect([lab.state.leader, lastElection(lab), lab.logOf(0)]).toEqual([0, 'last-known', FIRST_FIVE]);
  });

  it('has acknowledged nothing to lose with min ISR 2', () => {
    const { offsets, seen } = losePower(2);
    expect([offsets, seen]).toEqual([Array(5).fill(undefined), FIRST_FIVE]);
  });
});

describe('a write to a leader whose ISR is under its minimum', () => {
  function writeAlone(acks) {
    const lab = new OnePartition();
    const { seen } = lab.reader();
    lab.act('stop', 1, 2);
    expect(lab.state).toMatchObject({ isr: [0], elr: [2] });
    const [offset] = lab.write(['m'], { acks });
    lab.advance(1_000);
    return { lab, seen, offset };
  }

  it('is acknowledged under acks=1, never visible, and lost when the eligible replica leads', () => {
    const { lab, seen, offset } = writeAlone(1);
    expect([offset, lab.state.highWatermark]).toEqual([5, 5]);
    lab.act('kill', 0);
    lab.act('start', 1);
    lab.advance(60_000);
    expect(lab.state.leader).toBe(-1);
    lab.act('start', 2);
    expect([lab.state.leader, lastElection(lab)]).toEqual([2, 'eligible']);
    lab.act('start', 0);
    lab.untilInSync();
    expect([lab.logOf(0), seen]).toEqual([FIRST_FIVE, FIRST_FIVE]);
  });

  it('is refused under acks=all', () => {
    const { lab, offset } = writeAlone('all');
    expect([offset, lab.logOf(0)]).toEqual([undefined, FIRST_FIVE]);
  });
});

describe('a stale replica that is back before the only one in sync', () => {
  function staleFirst(unclean) {
    const lab = new OnePartition({
      topicSettings: { 'min.insync.replicas': 1, 'unclean.leader.election.enable': unclean },
    });
    const reader = lab.reader();
    lab.act('stop', 1, 2);
    lab.write(values(5, 10));
    lab.advance(1_000);
    lab.act('kill', 0);
    lab.act('start', 1);
    lab.advance(60_000);
    return { lab, ...reader };
  }

  it('leads with unclean election on: records are lost, the consumer goes back, and offsets are reused', () => {
    const { lab, seen, events } = staleFirst(true);
    expect([lab.state.leader, lastElection(lab)]).toEqual([1, 'unclean']);
    expect(events.findLast(({ type }) => type === 'position-set')).toMatchObject({
      from: 10,
      to: 5,
      cause: 'truncation',
    });
    expect(lab.write(['new'])).toEqual([5]);
    lab.act('start', 0, 2);
    lab.untilInSync();
    expect([lab.logOf(0), seen]).toEqual([
      [...FIRST_FIVE, 'new'],
      [...values(0, 10), 'new'],
    ]);
  });

  it('waits with unclean election off, and nothing is lost', () => {
    const { lab } = staleFirst(false);
    expect(lab.state.leader).toBe(-1);
    lab.act('start', 0, 2);
    lab.untilInSync();
    expect([lab.state.leader, lab.logOf(1)]).toEqual([0, values(0, 10)]);
  });
});

describe('records that every replica acknowledged but none flushed', () => {
  function losePower(brokerIds, topicSettings = {}) {
    const lab = new OnePartition({ topicSettings });
    expect(lab.write(values(5, 10))).toEqual([5, 6, 7, 8, 9]);
    lab.act('power-off', ...brokerIds);
    lab.advance(10_000);
    return lab;
  }

  it('are lost when all lose power; the last known leader leads once every eligible replica has registered', () => {
    const lab = losePower([0, 1, 2]);
    const lastLeader = lab.eventsOf('leader-elected').at(-1).previousLeader;
    const [otherEligible] = lab.state.elr.filter((id) => id !== lastLeader);
    lab.act('start', ...[0, 1, 2].filter((id) => id !== otherEligible));
    lab.advance(60_000);
    expect(lab.state).toMatchObject({ leader: -1, elr: [otherEligible] });
    lab.act('start', otherEligible);
    lab.untilInSync();
    expect([lab.state.leader, lastElection(lab)]).toEqual([lastLeader, 'last-known']);
    expect([0, 1, 2].map((id) => lab.logOf(id))).toEqual(Array(3).fill(FIRST_FIVE));
  });

  it.each([
    ['with flush.messages=1', [0, 1, 2], { 'flush.messages': 1 }],
    ['when one rack keeps its power', [0, 1], {}],
  ])('survive %s', (_, brokerIds, topicSettings) => {
    const lab = losePower(brokerIds, topicSettings);
    lab.act('start', ...brokerIds);
    lab.untilInSync();
    expect([0, 1, 2].map((id) => lab.logOf(id))).toEqual(Array(3).fill(values(0, 10)));
  });
});

describe('the last replica standing, which then loses power', () => {
  function lastStanding(elr) {
    const lab = new OnePartition({ settings: { 'lab.eligible.leader.replicas.enable': elr } });
    lab.act('stop', 1);
    expect(lab.write(['m'])).toEqual([5]);
    lab.act('stop', 2);
    lab.act('power-off', 0);
    lab.act('start', 0);
    const leaderAlone = lab.state.leader;
    lab.act('start', 2, 1);
    lab.untilInSync();
    return { leaderAlone, leader: lab.state.leader, log: lab.logOf(2) };
  }

  it('leads again without eligible leader replicas, and has a good copy cut', () => {
    expect(lastStanding(false)).toEqual({ leaderAlone: 0, leader: 0, log: FIRST_FIVE });
  });

  it('yields to an eligible replica, which keeps the record', () => {
    expect(lastStanding(true)).toEqual({ leaderAlone: -1, leader: 2, log: [...FIRST_FIVE, 'm'] });
  });
});
