import { expect } from 'vitest';
import { failureOf, texts, valuesOf, type Behaviours, type Bench } from '../bench.ts';

const COMMITTED = { 'isolation.level': 'read_committed' };

function* transactional(bench: Bench, settings = {}) {
  const producer = bench.producer({ 'transactional.id': bench.name, ...settings });
  yield* producer.initTransactions();
  return producer;
}

/** Markers are written a moment after the coordinator has answered. */
function expectCommitted(bench: Bench, values: string[], partitions?) {
  return bench.eventually(function* () {
    expect(valuesOf(yield* bench.read(partitions, COMMITTED)).sort()).toEqual(values);
  });
}

export const TRANSACTIONS: Behaviours = {
  *'only read_committed is spared the records of an aborted transaction'(bench) {
    const partitions = yield* bench.topic(2);
    const producer = yield* transactional(bench);
    for (const [value, end] of [
      ['a', 'commitTransaction'],
      ['b', 'abortTransaction'],
      ['c', 'commitTransaction'],
    ]) {
      producer.beginTransaction();
      for (const partition of partitions) yield* producer.sendAndWait({ ...partition, value });
      yield* producer[end]();
    }
    yield* expectCommitted(bench, ['a', 'a', 'c', 'c'], partitions);
    expect((yield* bench.read()).map(({ value, offset }) => `${value}${offset}`)).toEqual(['a0', 'b2', 'c4']);
  },

  *'a commit sends what lingers, and an abort fails it'(bench) {
    const [partition] = yield* bench.topic();
    const producer = yield* transactional(bench, { 'linger.ms': 60_000 });
    const outcomes = [];
    for (const end of ['commitTransaction', 'abortTransaction', 'commitTransaction']) {
      producer.beginTransaction();
      producer.send({ ...partition, value: String(outcomes.length) }, (_, error) =>
        outcomes.push(error?.code),
      );
      yield* producer[end]();
    }
    expect(outcomes).toEqual([undefined, 'TRANSACTION_ABORTED', undefined]);
    yield* expectCommitted(bench, ['0', '2']);
  },

  *'a new producer fences the old one and aborts its transaction'(bench) {
    const [partition] = yield* bench.topic();
    const zombie = yield* transactional(bench);
    zombie.beginTransaction();
    yield* zombie.sendAndWait({ ...partition, value: 'zombie' });
    const successor = yield* transactional(bench);
    expect((yield* failureOf(zombie.commitTransaction())).code).toBe('PRODUCER_FENCED');
    expect(() => zombie.beginTransaction()).toThrow('A newer producer');
    successor.beginTransaction();
    successor.send({ ...partition, value: 'successor' });
    yield* successor.commitTransaction();
    yield* expectCommitted(bench, ['successor']);
  },

  *'a failed record forces an abort, after which the producer goes on'(bench) {
    const [partition] = yield* bench.topic(1, { 'max.message.bytes': 1_000 });
    const producer = yield* transactional(bench);
    producer.beginTransaction();
    yield* producer.sendAndWait({ ...partition, value: 'doomed' });
    producer.send({ ...partition, value: 'x'.repeat(2_000) });
    expect((yield* failureOf(producer.commitTransaction())).code).toBe('TRANSACTION_ABORTABLE');
    yield* producer.abortTransaction();
    producer.beginTransaction();
    producer.send({ ...partition, value: 'next' });
    yield* producer.commitTransaction();
    yield* expectCommitted(bench, ['next']);
  },

  *"a group's offsets stand or fall with the transaction"(bench) {
    const [input] = yield* bench.topic();
    const output = yield* bench.topic(1, {}, `${bench.name}-out`);
    yield* bench.write(texts(0, 3));
    const producer = yield* transactional(bench);
    for (const end of ['abortTransaction', 'commitTransaction']) {
      const consumer = bench.consumer({ ...COMMITTED, 'enable.auto.commit': false });
      consumer.subscribe([bench.name]);
      const records = yield* bench.take(consumer, 3);
      producer.beginTransaction();
      for (const { value } of records) producer.send({ ...output[0], value });
      yield* producer.sendOffsetsToTransaction([{ ...input, offset: 3 }], consumer.groupMetadata());
      yield* producer.flush();
      yield* producer[end]();
      expect(yield* consumer.committed([input])).toMatchObject(
        end === 'commitTransaction' ? [{ offset: 3 }] : [],
      );
      yield* consumer.close();
    }
    yield* expectCommitted(bench, texts(0, 3), output);
  },

  *'a send during the commit is refused, and leaves the commit alone'(bench) {
    const [partition] = yield* bench.topic();
    const producer = yield* transactional(bench);
    let refusal;
    producer.beginTransaction();
    producer.send({ ...partition, value: 'inside' }, () =>
      producer.send({ ...partition, value: 'late' }, (_, error) => (refusal = error)),
    );
    yield* producer.commitTransaction();
    expect(refusal.code).toBe('ILLEGAL_STATE');
    yield* expectCommitted(bench, ['inside']);
  },

  *'closing aborts the open transaction'(bench) {
    const [partition] = yield* bench.topic();
    const producer = yield* transactional(bench, { 'transaction.timeout.ms': 600_000 });
    producer.beginTransaction();
    producer.send({ ...partition, value: 'open' });
    yield* producer.close();
    yield* bench.write(['plain']);
    yield* expectCommitted(bench, ['plain']);
  },

  *'refuses calls out of order'(bench) {
    const [partition] = yield* bench.topic();
    expect(() => bench.producer().beginTransaction()).toThrow('need a transactional.id');
    expect(() => bench.producer({ 'transactional.id': bench.name }).beginTransaction()).toThrow(
      'initTransactions',
    );
    const producer = yield* transactional(bench);
    expect((yield* failureOf(producer.sendAndWait({ ...partition, value: 'v' }))).message).toContain(
      'no transaction is open',
    );
    producer.beginTransaction();
    expect(() => producer.beginTransaction()).toThrow('a transaction is open');
    yield* producer.commitTransaction();
  },
};
