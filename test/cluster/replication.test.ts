import { describe, expect, it } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { InitProducerId } from '../../src/main/protocol/messages/init-producer-id.ts';
import { ListOffsets } from '../../src/main/protocol/messages/list-offsets.ts';
import { OnePartition, TOPIC, values } from '../support/one-partition.ts';
import { produce } from '../support/raw-produce.ts';

describe('the ISR', () => {
  it('keeps a stalled follower while the partition is idle, and drops it at the next check once it is behind', () => {
    const lab = new OnePartition();
    lab.stall(2);
    lab.advance(120_000);
    expect(lab.state.isr).toEqual([0, 1, 2]);
    produce(lab, 0, 'm', { acks: 1 });
    expect(lab.until(() => lab.state.isr.length === 2)).toBeLessThanOrEqual(15_010);
  });

  it('gives a follower that was fetching an idle partition its full lag time', () => {
    const lab = new OnePartition();
    lab.advance(120_000);
    lab.stall(2);
    produce(lab, 0, 'm', { acks: 1 });
    const elapsedMs = lab.until(() => lab.state.isr.length === 2);
    expect(elapsedMs).toBeGreaterThan(29_000);
    expect(elapsedMs).toBeLessThan(45_010);
  });

  it('changes without a new leader epoch', () => {
    const lab = new OnePartition();
    lab.stall(2);
    expect(produce(lab, 0, 'm', { timeoutMs: 60_000 }).errorCode).toBe(ErrorCode.NONE);
    expect(lab.state).toMatchObject({ isr: [0, 1], leaderEpoch: 0 });
    lab.heal();
    lab.untilInSync();
    expect(lab.state).toMatchObject({ isr: [0, 1, 2], leaderEpoch: 0 });
  });

  it('cannot shrink without a controller, so acks=all times out', () => {
    const lab = new OnePartition();
    lab.act('kill', 100);
    expect(produce(lab, 0, 'm5').errorCode).toBe(ErrorCode.NONE);
    lab.act('kill', 2);
    expect(produce(lab, 0, 'm6', { timeoutMs: 120_000 }).errorCode).toBe(ErrorCode.REQUEST_TIMED_OUT);
    lab.act('start', 100);
    lab.until(() => lab.state.highWatermark === 7);
    expect(lab.state.isr).toEqual([0, 1]);
  });
});

describe('the high watermark', () => {
  it('trails on a follower until its next fetch is answered', () => {
    const lab = new OnePartition();
    produce(lab, 0, 'm');
    expect(lab.state.logs.map(({ highWatermark }) => highWatermark)).toEqual([6, 5, 5]);
    lab.advance(510);
    expect(lab.state.logs.map(({ highWatermark }) => highWatermark)).toEqual([6, 6, 6]);
  });

  it('is frozen under min ISR, and moves when the minimum is lowered, which empties the ELR', () => {
    const lab = new OnePartition();
    lab.act('stop', 1, 2);
    produce(lab, 0, 'm', { acks: 1 });
    expect(lab.state).toMatchObject({ highWatermark: 5, elr: [2] });
    lab.setTopicSetting('min.insync.replicas', '1');
    expect(lab.state).toMatchObject({ highWatermark: 6, elr: [] });
  });

  it('is not given out by a new leader until it has caught up with its own epoch', () => {
    const lab = new OnePartition();
    const latest = () =>
      lab.request(1, ListOffsets, {
        topics: [{ name: TOPIC, partitions: [{ partitionIndex: 0, timestamp: -1 }] }],
      }).topics[0].partitions[0];
    produce(lab, 0, 'm');
    lab.stall(1, 2);
    lab.act('stop', 0);
    expect(latest().errorCode).toBe(ErrorCode.OFFSET_NOT_AVAILABLE);
    lab.heal();
    lab.advance(1_000);
    expect(latest().offset).toBe(6);
  });
});

it('caps min.insync.replicas at the replicas that a partition has', () => {
  const lab = new OnePartition({ replicas: [0] });
  expect(produce(lab, 0, 'm')).toMatchObject({ errorCode: ErrorCode.NONE, baseOffset: 5 });
});

it('points a producer that came to a follower at the leader', () => {
  const lab = new OnePartition();
  expect(produce(lab, 1, 'm')).toMatchObject({
    errorCode: ErrorCode.NOT_LEADER_OR_FOLLOWER,
    currentLeader: { leaderId: 0, leaderEpoch: 0 },
  });
});

it("remembers an idempotent producer's sequence through a failover and a restart", () => {
  const lab = new OnePartition();
  const { producerId } = lab.request(0, InitProducerId, { transactionalId: null, transactionTimeoutMs: 0 });
  const send = (brokerId, baseSequence) =>
    produce(lab, brokerId, `s${baseSequence}`, { batch: { producerId, producerEpoch: 0, baseSequence } });
  expect([send(0, 0).baseOffset, send(0, 1).baseOffset]).toEqual([5, 6]);

  lab.act('kill', 0);
  lab.untilLeader(1);
  expect([send(1, 1).baseOffset, send(1, 3).errorCode]).toEqual([6, ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER]);

  lab.act('kill', 1, 2);
  lab.act('start', 0, 1, 2);
  lab.untilInSync();
  expect([send(lab.state.leader, 0).baseOffset, send(lab.state.leader, 2).baseOffset]).toEqual([5, 7]);
  expect(lab.logOf(0)).toEqual([...values(0, 5), 's0', 's1', 's2']);
});

it('counts the bytes that cross racks, which a consumer saves by reading from its own', () => {
  const crossed = (lab) => lab.cluster.status().brokers.map(({ crossRackBytes }) => crossRackBytes);
  const read = (settings) => {
    const lab = new OnePartition({ racks: ['a', 'a', 'b'], settings });
    const { seen } = lab.reader({ 'client.rack': 'b' });
    lab.until(() => seen.length === 5);
    return { bytes: lab.replica(0, TOPIC).sizeBytes, crossed: crossed(lab) };
  };
  const none = { toConsumers: 0, toFollowers: 0 };
  const near = read({});
  expect(near.crossed).toEqual([{ toConsumers: 0, toFollowers: near.bytes }, none, none]);
  const far = read({ 'replica.selector.class': '' });
  expect(far.crossed).toEqual([{ toConsumers: far.bytes, toFollowers: far.bytes }, none, none]);
});
