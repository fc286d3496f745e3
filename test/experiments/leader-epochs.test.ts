import { describe, expect, it } from 'vitest';
import { OnePartition, TOPIC } from '../support/one-partition.ts';

const pair = (truncation, topicSettings = {}) =>
  new OnePartition({
    replicas: [0, 1],
    records: 1,
    settings: { 'lab.replica.truncation': truncation },
    topicSettings: { 'min.insync.replicas': 1, ...topicSettings },
  });

describe('a follower that restarts with its high watermark behind, just before its leader dies', () => {
  function restartThenFail(truncation) {
    const lab = pair(truncation);
    expect(lab.write(['m1'])).toEqual([1]);
    expect(lab.replica(1, TOPIC)).toMatchObject({ logEndOffset: 2, highWatermark: 1 });
    lab.stall(1);
    lab.act('kill', 1);
    lab.act('start', 1);
    const afterRestart = lab.logOf(1);
    lab.act('kill', 0);
    lab.heal();
    lab.advance(10_000);
    lab.act('start', 0);
    lab.untilInSync();
    return { afterRestart, logs: [lab.logOf(0), lab.logOf(1)] };
  }

  it('cuts an acknowledged record under historic truncation, and has the old leader cut it too', () => {
    expect(restartThenFail('high-watermark')).toEqual({ afterRestart: ['m0'], logs: [['m0'], ['m0']] });
  });

  it('keeps it under leader epochs', () => {
    expect(restartThenFail('leader-epoch')).toEqual({
      afterRestart: ['m0', 'm1'],
      logs: [
        ['m0', 'm1'],
        ['m0', 'm1'],
      ],
    });
  });
});

describe('two replicas that are both down, of which the shorter leads and takes a new record', () => {
  /** Broker 0 has m1 on its disk, since only its process dies. Broker 1 loses power. */
  function shorterLeads(truncation, topicSettings = {}) {
    const lab = pair(truncation, { 'unclean.leader.election.enable': true, ...topicSettings });
    expect(lab.write(['m1'])).toEqual([1]);
    lab.advance(6_000);
    lab.act('kill', 0);
    lab.act('power-off', 1);
    lab.act('start', 1);
    lab.untilLeader(1);
    lab.write(['m2']);
    lab.act('start', 0);
    lab.untilInSync();
    return [lab.logOf(0), lab.logOf(1)];
  }

  it('differ at one offset for good under historic truncation', () => {
    expect(shorterLeads('high-watermark')).toEqual([
      ['m0', 'm1'],
      ['m0', 'm2'],
    ]);
  });

  it('agree under leader epochs, though the record is still lost', () => {
    expect(shorterLeads('leader-epoch')).toEqual([
      ['m0', 'm2'],
      ['m0', 'm2'],
    ]);
  });

  it('lose nothing if each write is flushed', () => {
    expect(shorterLeads('leader-epoch', { 'flush.messages': 1 })).toEqual(Array(2).fill(['m0', 'm1', 'm2']));
  });
});
