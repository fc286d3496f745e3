import { describe, expect, test } from 'vitest';
import { initialize } from '../../src/main/cluster/transactions/transitions.ts';
import { InitProducerId } from '../../src/main/protocol/messages/init-producer-id.ts';
import { ListTransactions } from '../../src/main/protocol/messages/list-transactions.ts';
import { errorOf, Lab, TRANSACTIONS } from '../groups/support.ts';
import { logOf, RawProducer, started } from './support.ts';

test('no producer id is given twice, by any broker, before or after a restart', () => {
  const lab = new Lab();
  const ids = () =>
    [0, 1, 2, 0].map(
      (id) => lab.request(id, InitProducerId, { transactionalId: null, transactionTimeoutMs: 0 }).producerId,
    );
  const before = ids();
  lab.failOver();
  expect(new Set([...before, ...ids()]).size).toBe(8);
});

test('a commit or an abort puts one marker in each partition', () => {
  const lab = new Lab();
  const producer = started(lab);
  expect([producer.write([0, 1, 2]), producer.finish(true)]).toEqual(['NONE', 'NONE']);
  expect([producer.write([0]), producer.finish(false)]).toEqual(['NONE', 'NONE']);
  expect([logOf(lab, 0), logOf(lab, 2), logOf(lab, 3)]).toEqual([
    ['data', 'commit', 'data', 'abort'],
    ['data', 'commit'],
    [],
  ]);
  expect(
    lab
      .eventsOf('transaction-state-changed')
      .slice(0, 4)
      .map(({ state, partitions }) => [state, partitions.length]),
  ).toEqual([
    ['Empty', 0],
    ['Ongoing', 3],
    ['PrepareCommit', 3],
    ['CompleteCommit', 3],
  ]);
});

test('an ending can be repeated, but not reversed or made of nothing', () => {
  const lab = new Lab();
  const producer = started(lab);
  expect(producer.end(true)).toBe('INVALID_TXN_STATE');
  producer.write();
  producer.finish(true);
  expect([producer.end(true), producer.end(false), logOf(lab)]).toEqual([
    'NONE',
    'INVALID_TXN_STATE',
    ['data', 'commit'],
  ]);
});

test('partitions are added all together or not at all', () => {
  const producer = started(new Lab());
  expect(producer.add([0, 9])).toBe('OPERATION_NOT_ATTEMPTED,UNKNOWN_TOPIC_OR_PARTITION');
  expect(producer.add([0], { name: '__consumer_offsets' })).toBe('TOPIC_AUTHORIZATION_FAILED');
  expect(producer.describe().transactionState).toBe('Empty');
});

test('a write outside the transaction is refused, so none can hang (KIP-890)', () => {
  const lab = new Lab();
  const producer = started(lab);
  producer.write([0]);
  expect([producer.send(1), producer.send(1, 10)]).toEqual(['TRANSACTION_ABORTABLE', 'INVALID_TXN_STATE']);
  producer.finish(true);
  expect([producer.send(0), logOf(lab)]).toEqual(['TRANSACTION_ABORTABLE', ['data', 'commit']]);
});

describe('fencing', () => {
  test('a new producer aborts the open transaction of the old, which is then refused everywhere', () => {
    const lab = new Lab();
    const old = started(lab);
    old.write();
    const next = new RawProducer(lab);
    expect(next.init()).toBe('CONCURRENT_TRANSACTIONS');
    lab.advance(50);
    expect([next.init(), next.producerId, next.producerEpoch]).toEqual(['NONE', old.producerId, 2]);
    expect([old.add([1]), old.end(true), old.addGroup()]).toEqual(Array(3).fill('PRODUCER_FENCED'));
    expect([
      old.add([1], { version: 1 }),
      old.end(true, 1),
      old.send(0),
      old.send(1),
      old.commitOffset(1),
    ]).toEqual(Array(5).fill('INVALID_PRODUCER_EPOCH'));
    expect(logOf(lab)).toEqual(['data', 'abort']);
  });

  test('a producer may raise its own epoch and repeat the request, unless it was fenced (KIP-360)', () => {
    const lab = new Lab();
    const producer = started(lab);
    const own = { producerId: producer.producerId, producerEpoch: 0 };
    expect([producer.init(own), producer.init(own), producer.producerEpoch]).toEqual(['NONE', 'NONE', 1]);
    started(lab);
    expect([producer.init(own), producer.init(own, 3)]).toEqual([
      'PRODUCER_FENCED',
      'INVALID_PRODUCER_EPOCH',
    ]);
  });

  test('an id that has used up its epochs gets a new producer id', () => {
    const expected = { producerId: 1, producerEpoch: 32_766 };
    const request = { timeoutMs: 1, expected, spareProducerId: 2, nowMs: 0 };
    const rotated = initialize({ ...expected, state: 'CompleteCommit' }, request);
    expect(rotated).toMatchObject({ producerId: 2, producerEpoch: 0 });
    expect(initialize(rotated, request)).toEqual(rotated);
  });
});

test.each([
  [{ transactionalId: '' }, 'INVALID_REQUEST'],
  [{ producerId: 1 }, 'INVALID_REQUEST'],
  [{ transactionTimeoutMs: 0 }, 'INVALID_TRANSACTION_TIMEOUT'],
  [{ transactionTimeoutMs: 900_001 }, 'INVALID_TRANSACTION_TIMEOUT'],
])('InitProducerId with %o gets %s', (fields, error) => {
  expect(new RawProducer(new Lab()).init(fields)).toBe(error);
});

test('a transaction is aborted at the first check after its timeout, and its producer is fenced', () => {
  const lab = new Lab();
  const producer = started(lab);
  producer.write();
  lab.advance(59_000);
  expect(logOf(lab)).toEqual(['data']);
  lab.advance(11_100);
  expect([logOf(lab), producer.end(true)]).toEqual([['data', 'abort'], 'PRODUCER_FENCED']);
  expect(lab.eventsOf('transaction-state-changed').at(-2)).toMatchObject({
    state: 'PrepareAbort',
    cause: 'timeout',
  });
});

test('after a timeout a producer can go on in the new epoch, but not after a rival has begun to fence it', () => {
  const lab = new Lab();
  const producer = started(lab);
  const resume = () =>
    producer.init({ producerId: producer.producerId, producerEpoch: producer.producerEpoch });
  producer.write();
  lab.advance(71_000);
  expect([resume(), producer.producerEpoch, producer.write()]).toEqual(['NONE', 1, 'NONE']);
  new RawProducer(lab).init();
  lab.advance(50);
  expect(resume()).toBe('PRODUCER_FENCED');
});

test('an idle id is forgotten, but not one with an open transaction', () => {
  const lab = new Lab({
    'transactional.id.expiration.ms': 10_000,
    'transaction.remove.expired.transaction.cleanup.interval.ms': 1000,
  });
  const [idle, busy] = [started(lab, 'idle'), started(lab, 'busy')];
  busy.write();
  lab.advance(12_000);
  lab.failOver(TRANSACTIONS);
  expect([errorOf(idle.describe()), idle.add(), busy.end(true)]).toEqual([
    'TRANSACTIONAL_ID_NOT_FOUND',
    'INVALID_PRODUCER_ID_MAPPING',
    'NONE',
  ]);
});

test('transactions are described, and listed by state, producer, age and pattern', () => {
  const lab = new Lab();
  const [open, other] = [started(lab, 'open'), started(lab, 'other')];
  open.write([0, 1]);
  lab.advance(5000);
  other.write();
  other.finish(true);
  expect(open.describe()).toMatchObject({
    transactionState: 'Ongoing',
    transactionTimeoutMs: 60_000,
    topics: [{ topic: 't', partitions: [0, 1] }],
  });
  const list = (filters) => lab.request(lab.coordinator(TRANSACTIONS), ListTransactions, filters);
  const ids = (filters) => list(filters).transactionStates.map(({ transactionalId }) => transactionalId);
  expect(ids({})).toEqual(['open', 'other']);
  for (const filters of [
    { stateFilters: ['Ongoing'] },
    { producerIdFilters: [open.producerId] },
    { durationFilter: 4000 },
    { transactionalIdPattern: 'op.*' },
  ])
    expect(ids(filters)).toEqual(['open']);
  expect(list({ stateFilters: ['Odd'] })).toMatchObject({
    unknownStateFilters: ['Odd'],
    transactionStates: [],
  });
  expect(errorOf(list({ transactionalIdPattern: '(' }))).toBe('INVALID_REGULAR_EXPRESSION');
});
