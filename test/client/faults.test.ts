import { describe, expect, test } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { start } from '../../src/main/runtime/task.ts';
import { failureOf, texts, valuesOf } from './bench.ts';
import { simulate } from './simulated.ts';

const PARTITION = { topic: 't', partition: 0 };

function onePartition(settings = {}, assignment = [0, 1, 2]) {
  const lab = simulate();
  lab.sim.createTopic('t', { assignment: [assignment], settings });
  return lab;
}

describe('the producer', () => {
  test("names each attempt by the very buffer that the broker's events carry", () => {
    const { sim, bench } = onePartition();
    const producer = bench.producer({ 'enable.idempotence': false });
    sim.command({ type: 'request.drop', api: 'Produce', lose: 'response' });
    for (const sendId of [7, 8]) producer.send({ ...PARTITION, value: 'v', sendId });
    sim.run(producer.flush());
    const sent = bench.eventsOf(producer, 'batch-sent');
    expect(sent).toMatchObject([1, 2].map((attempt) => ({ attempt, sendIds: [7, 8], brokerId: 0 })));
    expect(sent[0].bytes).not.toBe(sent[1].bytes);
    expect(
      sim.eventsOf('batch-appended').map(({ batch }) => sent.findIndex(({ bytes }) => bytes === batch.bytes)),
    ).toEqual([0, 1]);
    expect(bench.eventsOf(producer, 'batch-delivered')).toMatchObject([{ baseOffset: 2, attempt: 2 }]);
  });

  test('goes on under a new epoch after a batch has expired', () => {
    const { sim, bench } = onePartition();
    const producer = bench.producer();
    sim.run(producer.sendAndWait({ ...PARTITION, value: 'before' }));
    sim.act('stop', 1, 2);
    const error = sim.run(failureOf(producer.sendAndWait({ ...PARTITION, value: 'expired' })));
    expect(error.code).toBe('TIMED_OUT');
    expect(error.message).toMatch(/120000 ms has passed.*(NOT_ENOUGH_REPLICAS|ISR)/);
    sim.act('start', 1);
    sim.run(producer.sendAndWait({ ...PARTITION, value: 'after' }));
    expect(sim.valuesOnDisk(0, 't')).toEqual(['before', 'after']);
  });

  test('numbers the batches again that were in flight behind a failed one', () => {
    const { sim, bench } = onePartition();
    const producer = bench.producer({ 'batch.size': 0 });
    sim.run(producer.sendAndWait({ ...PARTITION, value: 'first' }));
    sim.command({ type: 'request.fail', api: 'Produce', errorCode: ErrorCode.INVALID_RECORD });
    const outcomes = [];
    for (const value of texts(0, 9))
      producer.send({ ...PARTITION, value }, ({ offset }) => outcomes.push(offset));
    sim.run(producer.flush());
    expect(outcomes).toEqual([-1, 1, 2, 3, 4, 5, 6, 7, 8]);
    expect(sim.valuesOnDisk(0, 't')).toEqual(['first', ...texts(1, 9)]);
  });

  test('does not number a batch again while its first attempt may still land', () => {
    const { sim, bench } = onePartition();
    const timers = { 'request.timeout.ms': 5_000, 'delivery.timeout.ms': 5_500, 'retry.backoff.ms': 1_000 };
    const producer = bench.producer({ ...timers, 'batch.size': 0 });
    sim.run(producer.sendAndWait({ ...PARTITION, value: 'first' }));
    // The broker holds one request for its follower, and the others wait unread behind it.
    sim.command({ type: 'net.stall', nodeId: 1 });
    for (const value of texts(0, 3)) producer.send({ ...PARTITION, value });
    sim.advance(4_500);
    producer.send({ ...PARTITION, value: 'last' });
    const refusals = () => [
      ...bench.eventsOf(producer, 'batch-retrying'),
      ...bench.eventsOf(producer, 'batch-failed'),
    ];
    sim.until(() => refusals().some(({ failure }) => failure.code === 'OUT_OF_ORDER_SEQUENCE_NUMBER'));
    sim.command({ type: 'net.heal' });
    sim.advance(10_000);
    sim.run(producer.sendAndWait({ ...PARTITION, value: 'later' }));
    expect(sim.valuesOnDisk(0, 't')).toEqual(['first', '0', '1', '2', 'last', 'later']);
  });

  test('stops after its retries', () => {
    const { sim, bench } = onePartition();
    const producer = bench.producer({ retries: 2 });
    sim.command({ type: 'request.fail', api: 'Produce', errorCode: ErrorCode.NOT_ENOUGH_REPLICAS, count: 9 });
    expect(sim.run(failureOf(producer.sendAndWait({ ...PARTITION, value: 'v' }))).code).toBe(
      'NOT_ENOUGH_REPLICAS',
    );
    expect(bench.eventsOf(producer, 'batch-sent')).toHaveLength(3);
  });

  test('sends keyless records around a partition with no leader, and keyed ones into it', () => {
    const { sim, bench } = simulate();
    sim.createTopic('t', { assignment: [[0], [1], [2]] });
    sim.act('stop', 0);
    const producer = bench.producer({ 'batch.size': 0 });
    const partitions = texts(0, 30).map(
      (value) => sim.run(producer.sendAndWait({ topic: 't', value })).partition,
    );
    expect(new Set(partitions)).toEqual(new Set([1, 2]));
    expect(sim.run(failureOf(producer.sendAndWait({ topic: 't', key: 'foobar', value: 'v' }))).code).toBe(
      'TIMED_OUT',
    );
  });

  test('fails a send that finds no room in time, and whatever is left at close', () => {
    const { sim, bench } = onePartition();
    const producer = bench.producer({ 'batch.size': 100, 'buffer.memory': 100, 'max.block.ms': 1_000 });
    sim.act('stop', 1, 2);
    const messages = [];
    for (const value of texts(0, 2))
      producer.send({ ...PARTITION, value: value.repeat(30) }, (_, error) => messages.push(error.message));
    sim.run(producer.close(5_000));
    expect(messages).toEqual([
      expect.stringContaining('no room in buffer.memory'),
      expect.stringContaining('closed before'),
    ]);
  });

  test('must abort a transaction whose offsets timed out, and can then go on', () => {
    const { sim, bench } = onePartition();
    const producer = bench.producer({ 'transactional.id': 'id', 'max.block.ms': 5_000 });
    sim.run(producer.initTransactions());
    producer.beginTransaction();
    sim.command({ type: 'request.drop', api: 'AddOffsetsToTxn', lose: 'request', count: 99 });
    const sending = producer.sendOffsetsToTransaction(
      [{ ...PARTITION, offset: 1 }],
      bench.consumer().groupMetadata(),
    );
    expect(sim.run(failureOf(sending)).code).toBe('TIMED_OUT');
    expect(sim.run(failureOf(producer.commitTransaction())).code).toBe('TRANSACTION_ABORTABLE');
    sim.run(producer.abortTransaction());
    expect(() => producer.beginTransaction()).not.toThrow();
  });

  test('runs no further callback once one of them has crashed the process', () => {
    const { sim, bench } = onePartition();
    const producer = bench.producer();
    let calls = 0;
    for (const value of texts(0, 3))
      producer.send({ ...PARTITION, value }, () => (calls++, bench.crash(producer)));
    sim.advance(1_000);
    expect(calls).toBe(1);
  });

  test('writes to a topic that was deleted and made again', () => {
    const { sim, bench } = onePartition();
    const producer = bench.producer();
    sim.run(producer.sendAndWait({ ...PARTITION, value: 'old' }));
    sim.run(bench.admin.deleteTopics(['t']));
    sim.createTopic('t', { assignment: [[2, 1, 0]] });
    expect(sim.run(producer.sendAndWait({ ...PARTITION, value: 'new' })).offset).toBe(0);
  });
});

describe('the consumer', () => {
  function afterUncleanElection(policy: string) {
    const { sim, bench } = onePartition(
      { 'min.insync.replicas': 1, 'unclean.leader.election.enable': true },
      [0, 1],
    );
    const consumer = bench.consumer({ 'group.id': '', 'auto.offset.reset': policy });
    consumer.assign([PARTITION]);
    consumer.seekToBeginning();
    sim.run(bench.write(texts(0, 5)));
    sim.act('stop', 1);
    sim.run(bench.write(texts(5, 10)));
    sim.run(bench.take(consumer, 10));
    sim.act('kill', 0);
    sim.act('start', 1);
    sim.run(bench.write(texts(100, 110)));
    return { sim, bench, consumer };
  }

  test("goes back to where a new leader's log diverges, even if that log is longer", () => {
    const { sim, bench, consumer } = afterUncleanElection('latest');
    expect(valuesOf(sim.run(bench.take(consumer, 10)))).toEqual(texts(100, 110));
    expect(bench.eventsOf(consumer, 'position-set').at(-1)).toMatchObject({
      from: 10,
      to: 5,
      cause: 'truncation',
    });
  });

  test('reports the truncation instead under auto.offset.reset=none', () => {
    const { sim, bench, consumer } = afterUncleanElection('none');
    expect(sim.run(failureOf(bench.take(consumer, 1))).code).toBe('LOG_TRUNCATION');
  });

  test('is served by the leader while the follower in its rack is out of the ISR', () => {
    const { sim, bench } = onePartition();
    sim.command({ type: 'net.stall', nodeId: 1 });
    sim.run(bench.write(texts(0, 3)));
    expect(sim.partition('t').isr).toEqual([0, 2]);
    const consumer = bench.consumer({ 'group.id': '', 'client.rack': 'b' });
    consumer.assign([PARTITION]);
    sim.run(bench.take(consumer, 3));
    expect(bench.eventsOf(consumer, 'records-polled')).toMatchObject([{ brokerId: 0 }]);
  });

  test.each(['kill', 'stop', 'freeze'] as const)(
    'keeps its generation and its commits when its coordinator gets a %s',
    (action) => {
      const { sim, bench } = onePartition();
      const member = bench.member();
      sim.run(bench.write(texts(0, 5)));
      sim.until(() => member.records.length === 5);
      sim.act(action, sim.run(bench.admin.describeGroup('t')).coordinator.nodeId);
      sim.run(bench.write(texts(5, 10)));
      sim.advance(120_000);
      expect(valuesOf(member.records)).toEqual(texts(0, 10));
      expect(sim.run(bench.committed())).toEqual([10]);
      expect(bench.eventsOf(member.consumer, 'group-joined')).toHaveLength(1);
    },
  );

  test.each([{}, { 'group.protocol': 'consumer' }])(
    'that was frozen past its session loses its partitions and rejoins (%j)',
    (settings) => {
      const { sim, bench } = onePartition();
      const member = bench.member(settings);
      sim.until(() => member.held().length === 1);
      bench.processOf(member.consumer).freeze();
      sim.advance(60_000);
      bench.processOf(member.consumer).thaw();
      sim.advance(20_000);
      expect(bench.eventsOf(member.consumer, 'partitions-lost')).toHaveLength(1);
      expect(member.error ?? member.held()).toEqual(['t-0']);
    },
  );

  test('lets time pass even if its fetches are never held and the network takes none', () => {
    const { sim, bench } = simulate({ latencyMs: 0 });
    sim.createTopic('t');
    const consumer = bench.consumer({ 'fetch.max.wait.ms': 0 });
    consumer.assign([PARTITION]);
    expect(sim.run(consumer.poll(1_000))).toEqual([]);
  });

  test('stays fenced once another process has taken its instance id', () => {
    const { sim, bench } = onePartition();
    const older = bench.member({ 'group.instance.id': 'one' });
    sim.until(() => older.held().length === 1);
    bench.member({ 'group.instance.id': 'one' });
    sim.until(() => older.error);
    sim.run(bench.write(['v']));
    expect(sim.run(failureOf(older.consumer.poll(1_000))).code).toBe('FENCED_INSTANCE_ID');
  });

  test('closes at once although the coordinator is holding its join', () => {
    const { sim, bench } = onePartition();
    const ghost = bench.member();
    sim.until(() => ghost.held().length === 1);
    bench.crash(ghost.consumer);
    const joining = bench.member();
    sim.advance(1_000);
    start(joining.close());
    expect(sim.until(() => joining.isClosed)).toBeLessThan(500);
  });
});

describe('any client', () => {
  test('names the address when no broker answers', () => {
    const { sim, bench } = simulate();
    sim.act('kill', 0, 1, 2);
    expect(sim.run(failureOf(bench.admin.listTopics())).message).toMatch(
      /timed out after 60000 ms. No broker could be reached at \S+:\d+/,
    );
  });

  test.each(['', 'localhost', 'localhost:99999'])('refuses bootstrap.servers=%s', (servers) => {
    expect(() => simulate().bench.producer({ 'bootstrap.servers': servers })).toThrow('host:port');
  });

  test('comes back after the whole cluster was down', () => {
    const { sim, bench } = onePartition();
    const member = bench.member();
    const producer = bench.producer();
    sim.run(producer.sendAndWait({ ...PARTITION, value: '0' }));
    sim.advance(6_000);
    sim.act('stop', 0, 1, 2);
    producer.send({ ...PARTITION, value: '1' });
    sim.advance(60_000);
    sim.act('start', 0, 1, 2);
    sim.advance(60_000);
    expect(member.error ?? valuesOf(member.records)).toEqual(['0', '1']);
  });

  test('leaves no timer behind once it is closed', () => {
    const { sim, bench } = onePartition();
    const producer = bench.producer();
    const member = bench.member({ 'lab.auto.commit.style': 'librdkafka' });
    sim.run(producer.sendAndWait({ ...PARTITION, value: 'v' }));
    sim.until(() => member.records.length === 1);
    sim.run(producer.close());
    sim.run(member.close());
    let events = 0;
    sim.advance(0);
    for (const client of [producer, member.consumer]) bench.processOf(client).deliver = () => void events++;
    sim.advance(600_000);
    expect(events).toBe(0);
  });
});
