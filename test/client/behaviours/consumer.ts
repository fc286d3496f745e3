import { expect } from 'vitest';
import { failureOf, texts, valuesOf, type Behaviours } from '../bench.ts';

const MANUAL = { 'enable.auto.commit': false };

export const CONSUMER: Behaviours = {
  *'moves the position only as far as poll hands records over'(bench) {
    const [partition] = yield* bench.topic();
    yield* bench.write(texts(0, 10));
    const consumer = bench.consumer({ ...MANUAL, 'max.poll.records': 4 });
    consumer.assign([partition]);
    expect(valuesOf(yield* bench.take(consumer, 1))).toEqual(texts(0, 4));
    expect(bench.positionOf(consumer, partition)).toBe(4);
    yield* consumer.commitSync();
    expect(yield* consumer.committed([partition])).toEqual([
      { ...partition, offset: 4, leaderEpoch: 0, metadata: '' },
    ]);
  },

  *'seeks into the middle of a batch, to the start and to the end'(bench) {
    const [partition] = yield* bench.topic();
    yield* bench.write(texts(0, 10));
    const consumer = bench.consumer({ 'group.id': '' });
    consumer.assign([partition]);
    consumer.seek({ ...partition, offset: 7 });
    expect(valuesOf(yield* bench.take(consumer, 3))).toEqual(texts(7, 10));
    consumer.seekToBeginning();
    expect(valuesOf(yield* bench.take(consumer, 10))).toEqual(texts(0, 10));
    consumer.seek({ ...partition, offset: 0 });
    consumer.seekToEnd();
    while (bench.positionOf(consumer, partition) === 0) expect(yield* consumer.poll(100)).toEqual([]);
    expect(bench.eventsOf(consumer, 'position-set').map(({ to }) => to)).toEqual([7, 0, 0, 10]);
  },

  *'returns nothing from a paused partition'(bench) {
    const partitions = yield* bench.topic(2);
    yield* bench.write(['held'], partitions[0]);
    yield* bench.write(['flowing'], partitions[1]);
    const consumer = bench.consumer(MANUAL);
    consumer.assign(partitions);
    consumer.pause([partitions[0]]);
    expect(valuesOf([...(yield* bench.take(consumer, 1)), ...(yield* consumer.poll(700))])).toEqual([
      'flowing',
    ]);
    consumer.resume();
    expect(valuesOf(yield* bench.take(consumer, 1))).toEqual(['held']);
  },

  *'reads batches larger than its fetch limits, and starves no partition'(bench) {
    const partitions = yield* bench.topic(6);
    for (const partition of partitions)
      yield* bench.write(
        texts(0, 40).map((value) => value.padEnd(1_000)),
        partition,
      );
    const records = yield* bench.read(partitions, {
      'fetch.max.bytes': 100,
      'max.partition.fetch.bytes': 100,
    });
    expect(records).toHaveLength(240);
  },

  *'follows auto.offset.reset when the group has no offset'(bench) {
    const [partition] = yield* bench.topic();
    const producer = bench.producer();
    for (const ageHours of [3, 1])
      yield* producer.sendAndWait({
        ...partition,
        value: 'v',
        timestampMs: bench.clock.wallMs() - ageHours * 3_600_000,
      });
    function* startWith(policy) {
      const consumer = bench.consumer({ ...MANUAL, 'auto.offset.reset': policy });
      consumer.assign([partition]);
      while (bench.positionOf(consumer, partition) === undefined) yield* consumer.poll(100);
      return bench.eventsOf(consumer, 'position-set')[0].to;
    }
    const starts = { earliest: 0, latest: 2, 'by_duration:PT2H': 1, 'by_duration:PT1M': 2 };
    for (const [policy, offset] of Object.entries(starts)) expect(yield* startWith(policy)).toBe(offset);
    expect((yield* failureOf(startWith('none'))).code).toBe('NO_OFFSET');
  },

  *'resets a position that is out of range, or throws under none'(bench) {
    const [partition] = yield* bench.topic();
    yield* bench.write(texts(0, 3));
    const [resetting, strict] = ['earliest', 'none'].map((policy) => {
      const consumer = bench.consumer({ ...MANUAL, 'auto.offset.reset': policy });
      consumer.assign([partition]);
      consumer.seek({ ...partition, offset: 50 });
      return consumer;
    });
    expect(valuesOf(yield* bench.take(resetting, 3))).toEqual(texts(0, 3));
    expect(bench.eventsOf(resetting, 'position-set').at(-1)).toMatchObject({
      from: 50,
      to: 0,
      cause: 'out-of-range',
    });
    expect((yield* failureOf(bench.take(strict, 1))).code).toBe('OFFSET_OUT_OF_RANGE');
  },

  *'keeps asynchronous commits in order, and calls back inside a later call'(bench) {
    const [partition] = yield* bench.topic();
    const consumer = bench.consumer(MANUAL);
    const answers = [];
    consumer.assign([partition]);
    yield* consumer.committed([partition]);
    for (const offset of [9, 3])
      consumer.commitAsync([{ ...partition, offset, metadata: 'note' }], (offsets, error) =>
        answers.push(error ?? offsets[0].offset),
      );
    yield* bench.eventually(() => expect(bench.eventsOf(consumer, 'commit-succeeded')).toHaveLength(2));
    expect(answers).toEqual([]);
    yield* consumer.poll(0);
    expect(answers).toEqual([9, 3]);
    expect(yield* consumer.committed([partition])).toMatchObject([{ offset: 3, metadata: 'note' }]);
  },

  *'auto-commits on close'(bench) {
    yield* bench.topic();
    yield* bench.write(texts(0, 5));
    const consumer = bench.consumer({ 'auto.commit.interval.ms': 600_000 });
    consumer.subscribe([bench.name]);
    yield* bench.take(consumer, 5);
    expect(yield* bench.committed()).toEqual([]);
    yield* consumer.close();
    expect(yield* bench.committed()).toEqual([5]);
  },

  *"auto-commits without a poll only in librdkafka's style"(bench) {
    const partitions = yield* bench.topic();
    yield* bench.write(texts(0, 5));
    for (const style of ['java', 'librdkafka']) {
      const consumer = bench.consumer({
        'group.id': `${bench.name}-${style}`,
        'lab.auto.commit.style': style,
        'auto.commit.interval.ms': 200,
      });
      consumer.assign(partitions);
      yield* bench.take(consumer, 5);
    }
    yield* bench.eventually(function* () {
      expect(yield* bench.committed(`${bench.name}-librdkafka`)).toEqual([5]);
    });
    expect(yield* bench.committed(`${bench.name}-java`)).not.toEqual([5]);
  },

  *'reads from the replica in its own rack'(bench) {
    const partition = { topic: bench.name, partition: 0 };
    yield* bench.admin.createTopics([{ name: bench.name, assignment: [[0, 1, 2]] }]);
    yield* bench.awaitPartitions(bench.name, 1);
    yield* bench.write(texts(0, 3));
    for (const [rack, brokerId] of Object.entries({ c: 2, mistyped: 0 })) {
      const consumer = bench.consumer({ 'group.id': '', 'client.rack': rack });
      consumer.assign([partition]);
      expect(valuesOf(yield* bench.take(consumer, 3))).toEqual(texts(0, 3));
      expect(bench.eventsOf(consumer, 'records-polled')[0].brokerId).toBe(brokerId);
    }
  },

  *'follows its partition to a new leader with no gap and no repeat'(bench) {
    const partition = { topic: bench.name, partition: 0 };
    yield* bench.admin.createTopics([{ name: bench.name, assignment: [[0, 1]] }]);
    yield* bench.awaitPartitions(bench.name, 1);
    const producer = bench.producer();
    const member = bench.member();
    let count = 0;
    const send = () => producer.sendAndWait({ ...partition, value: String(count++) });
    yield* send();
    yield* bench.eventually(() => expect(member.records).toHaveLength(1));
    yield* bench.admin.alterReassignments([{ ...partition, replicas: [2, 1] }]);
    while (
      member.records.at(-1).leaderEpoch === 0 ||
      bench.eventsOf(producer, 'batch-sent').at(-1).brokerId === 0
    )
      yield* send();
    yield* bench.eventually(() => expect(valuesOf(member.records)).toEqual(texts(0, count)));
  },

  *'refuses calls that its state does not allow'(bench) {
    const [partition] = yield* bench.topic();
    const consumer = bench.consumer();
    expect((yield* failureOf(consumer.poll(0))).code).toBe('ILLEGAL_STATE');
    expect(() => consumer.seek({ ...partition, offset: 0 })).toThrow('is not assigned');
    consumer.assign([partition]);
    expect(() => consumer.subscribe([bench.name])).toThrow('either subscribes or assigns');
    expect(() => consumer.seek({ ...partition, offset: -1 })).toThrow('Invalid offset -1');
    expect(() => bench.consumer({ 'group.id': '' }).subscribe([bench.name])).toThrow('needs a group.id');
    yield* consumer.close();
    expect(() => consumer.assign([])).toThrow('closed');
  },
};
