import { expect } from 'vitest';
import { all } from '../../../src/main/runtime/task.ts';
import { failureOf, numbers, texts, valuesOf, type Behaviours } from '../bench.ts';

const CODECS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'];

export const PRODUCER: Behaviours = {
  *'keeps key, value, headers and timestamp, and tells null from empty'(bench) {
    const [partition] = yield* bench.topic();
    const producer = bench.producer();
    const timestampMs = bench.clock.wallMs() - 5;
    const headers = [
      { key: '来源', value: 'app' },
      { key: 'none', value: null },
    ];
    expect(
      yield* producer.sendAndWait({ ...partition, key: '', value: '订单', headers, timestampMs }),
    ).toEqual({ ...partition, offset: 0, timestampMs });
    yield* producer.sendAndWait({ ...partition, value: null });
    expect(yield* bench.read()).toMatchObject([
      {
        key: Buffer.alloc(0),
        value: Buffer.from('订单'),
        timestampMs,
        timestampType: 'CreateTime',
        leaderEpoch: 0,
        headers: [
          { key: '来源', value: Buffer.from('app') },
          { key: 'none', value: null },
        ],
      },
      { key: null, value: null, offset: 1, headers: [] },
    ]);
  },

  *'writes in order with every codec'(bench) {
    const [partition] = yield* bench.topic();
    for (const [index, codec] of CODECS.entries()) {
      const producer = bench.producer({ 'compression.type': codec, 'batch.size': 1_000 });
      for (const value of texts(1_000 * index, 1_000 * (index + 1))) producer.send({ ...partition, value });
      yield* producer.close();
    }
    expect(valuesOf(yield* bench.read())).toEqual(texts(0, 1_000 * CODECS.length));
  },

  *"reports the broker's time under LogAppendTime"(bench) {
    const [partition] = yield* bench.topic(1, { 'message.timestamp.type': 'LogAppendTime' });
    const { timestampMs } = yield* bench.producer().sendAndWait({ ...partition, value: 'v', timestampMs: 5 });
    expect(timestampMs).toBeGreaterThan(5);
    expect(yield* bench.read()).toMatchObject([{ timestampMs, timestampType: 'LogAppendTime' }]);
  },

  *'reports offset -1 with acks=0'(bench) {
    const [partition] = yield* bench.topic();
    yield* bench.write(['first']);
    expect((yield* bench.producer({ acks: 0 }).sendAndWait({ ...partition, value: 'v' })).offset).toBe(-1);
    yield* bench.eventually(function* () {
      expect(valuesOf(yield* bench.read())).toEqual(['first', 'v']);
    });
  },

  *'waits for a topic that its first record creates'(bench) {
    expect(yield* bench.write(['a', 'b'])).toMatchObject([{ offset: 0 }, { offset: 1 }]);
  },

  *'places a key by murmur2, by CRC-32 or in turn'(bench) {
    yield* bench.topic(10);
    function* partitionsOf(partitioner) {
      const producer = bench.producer({ 'lab.partitioner': partitioner });
      const record = { topic: bench.name, key: '354afe16-939a-4ea8-8e17-8bb0840b6886', value: 'v' };
      return (yield* all(numbers(0, 3).map(() => producer.sendAndWait(record)))).map(
        ({ partition }) => partition,
      );
    }
    expect(yield* partitionsOf('murmur2')).toEqual([4, 4, 4]);
    expect(yield* partitionsOf('crc32')).toEqual([9, 9, 9]);
    expect(yield* partitionsOf('round-robin')).toEqual([0, 1, 2]);
  },

  *'keeps keyless records in one partition for about batch.size bytes'(bench) {
    yield* bench.topic(3);
    const producer = bench.producer({ 'batch.size': 1_000 });
    const sent = yield* all(
      numbers(0, 600).map(() => producer.sendAndWait({ topic: bench.name, value: 'x'.repeat(100) })),
    );
    const runs = sent
      .map(({ partition }) => partition)
      .join('')
      .match(/(\d)\1*/g);
    expect(Math.min(...runs.slice(0, -1).map(({ length }) => length))).toBeGreaterThanOrEqual(9);
    expect(new Set(runs.join('')).size).toBe(3);
  },

  *'runs serializers and the partitioner in that order'(bench) {
    const partitions = yield* bench.topic(3);
    const steps = [];
    const producer = bench.producer(
      {},
      {
        valueSerializer: ({ value }) => (
          steps.push(`serialize ${value}`),
          Buffer.from(JSON.stringify(value))
        ),
        partitioner: ({ key }, { partitionCount }) => (steps.push(`partition ${key}`), partitionCount - 1),
      },
    );
    const { partition } = yield* producer.sendAndWait({ topic: bench.name, key: 'k', value: 'v' });
    expect([...steps, partition]).toEqual(['serialize v', 'partition k', 2]);
    expect(valuesOf(yield* bench.read(partitions))).toEqual(['"v"']);
  },

  *'sends nothing when the partitioner throws or answers out of range'(bench) {
    const partitions = yield* bench.topic(2);
    const producer = bench.producer({}, { partitioner: ({ key }) => Number(key.toString()) });
    expect(
      yield* failureOf(producer.sendAndWait({ topic: bench.name, key: null, value: 'v' })),
    ).toBeInstanceOf(TypeError);
    for (const key of ['2', '-1', '0.5', 'x'])
      expect((yield* failureOf(producer.sendAndWait({ topic: bench.name, key, value: 'v' }))).code).toBe(
        'ILLEGAL_ARGUMENT',
      );
    yield* producer.sendAndWait({ topic: bench.name, key: '1', value: 'good' });
    expect(valuesOf(yield* bench.read(partitions))).toEqual(['good']);
  },

  *'splits a batch that the topic finds too large, and fails a lone record'(bench) {
    const [partition] = yield* bench.topic(1, { 'max.message.bytes': 1_000 });
    const producer = bench.producer();
    const values = texts(0, 20).map((value) => value.padEnd(value === '7' ? 2_000 : 300));
    const outcomes = [];
    for (const value of values)
      producer.send({ ...partition, value }, (_, error) => outcomes.push(error?.code));
    yield* producer.flush();
    expect(outcomes).toHaveLength(20);
    expect(outcomes.filter(Boolean)).toEqual(['MESSAGE_TOO_LARGE']);
    expect(valuesOf(yield* bench.read())).toEqual(values.toSpliced(7, 1));
  },

  *'refuses what could never be sent'(bench) {
    const [partition] = yield* bench.topic();
    const producer = bench.producer({ 'max.request.size': 1_000 });
    const refusals = {
      RECORD_TOO_LARGE: { ...partition, value: 'x'.repeat(1_000) },
      ILLEGAL_ARGUMENT: { ...partition, value: 'v', timestampMs: -5 },
      INVALID_TOPIC_EXCEPTION: { topic: 'no spaces', value: 'v' },
    };
    for (const [code, record] of Object.entries(refusals))
      expect((yield* failureOf(producer.sendAndWait(record))).code).toBe(code);
    yield* producer.close();
    expect((yield* failureOf(producer.sendAndWait({ ...partition, value: 'v' }))).code).toBe('ILLEGAL_STATE');
  },

  *'gives up on a partition that does not exist after max.block.ms'(bench) {
    yield* bench.topic();
    const error = yield* failureOf(
      bench.producer({ 'max.block.ms': 500 }).sendAndWait({ topic: bench.name, partition: 1, value: 'v' }),
    );
    expect(error.message).toContain(`${bench.name} not present in metadata after 500 ms`);
  },

  *'keeps order while sends wait for buffer.memory'(bench) {
    const [partition] = yield* bench.topic();
    const producer = bench.producer({ 'buffer.memory': 3_000, 'batch.size': 1_000, 'linger.ms': 60_000 });
    for (const value of texts(0, 2_000)) producer.send({ ...partition, value });
    yield* producer.ready();
    yield* producer.flush();
    expect(valuesOf(yield* bench.read())).toEqual(texts(0, 2_000));
  },
};
