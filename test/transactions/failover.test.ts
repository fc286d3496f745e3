import { expect, test } from 'vitest';
import { DeleteTopics } from '../../src/main/protocol/messages/delete-topics.ts';
import { EndTxn } from '../../src/main/protocol/messages/end-txn.ts';
import { COMPACTING, errorOf, Lab, TRANSACTIONS } from '../groups/support.ts';
import { logOf, RawProducer, started } from './support.ts';

/** Has the coordinator's markers refused until the network is healed. */
function blockMarkers(lab) {
  const clientId = `broker-${lab.coordinator(TRANSACTIONS)}`;
  lab.command({ type: 'request.fail', api: 'WriteTxnMarkers', clientId, errorCode: 6, count: 10_000 });
}

test('a commit stands once it is decided, and nothing else can start until its markers are written', () => {
  const lab = new Lab();
  const producer = started(lab);
  producer.write();
  blockMarkers(lab);
  expect([producer.finish(true), logOf(lab)]).toEqual(['NONE', ['data']]);
  expect([producer.add(), producer.end(true), new RawProducer(lab).init()]).toEqual(
    Array(3).fill('CONCURRENT_TRANSACTIONS'),
  );
  lab.command({ type: 'net.heal' });
  lab.advance(200);
  expect([logOf(lab), producer.add()]).toEqual([['data', 'commit'], 'NONE']);
});

test('the next coordinator writes the markers that the last one did not', () => {
  const lab = new Lab();
  const producer = started(lab);
  producer.write([0, 1, 2]);
  blockMarkers(lab);
  producer.finish(true);
  lab.failOver(TRANSACTIONS, 'kill');
  for (const partition of [0, 1, 2]) expect(logOf(lab, partition).slice(0, 2)).toEqual(['data', 'commit']);
  expect(producer.describe().transactionState).toBe('CompleteCommit');
});

test('a finished transaction gets no second marker, which could end the next one', () => {
  const lab = new Lab();
  const producer = started(lab);
  producer.write();
  producer.finish(true);
  producer.write();
  lab.failOver(TRANSACTIONS, 'kill');
  expect([producer.finish(false), logOf(lab)]).toEqual(['NONE', ['data', 'commit', 'data', 'abort']]);
});

test('no marker is written before the decision is replicated', () => {
  const lab = new Lab();
  const producer = started(lab);
  producer.write();
  lab.command({ type: 'net.stall', nodeId: lab.followers(TRANSACTIONS)[0] });
  lab.advance(600);
  const ending = lab.begin(EndTxn, { ...producer, committed: true }, undefined, TRANSACTIONS);
  lab.advance(5000);
  expect([ending.response, logOf(lab), producer.describe().transactionState]).toEqual([
    undefined,
    ['data'],
    'Ongoing',
  ]);
  expect(producer.end(false)).toBe('CONCURRENT_TRANSACTIONS');
  lab.command({ type: 'net.heal' });
  lab.advance(2000);
  expect([errorOf(ending.response), logOf(lab)]).toEqual(['NONE', ['data', 'commit']]);
});

test('a decision that the log refuses was never made', () => {
  const lab = new Lab();
  const producer = started(lab);
  producer.write();
  const followers = lab.followers(TRANSACTIONS);
  lab.act('stop', ...followers);
  expect(producer.end(true)).toBe('COORDINATOR_NOT_AVAILABLE');
  lab.act('start', ...followers);
  lab.advance(5000);
  expect([producer.finish(false), logOf(lab)]).toEqual(['NONE', ['data', 'abort']]);
});

test('a marker follows its partition to a new leader', () => {
  const lab = new Lab();
  const producer = started(lab);
  const { partition, leader } = [0, 1]
    .map((index) => lab.partition('t', index))
    .find((each) => each.leader !== lab.coordinator(TRANSACTIONS));
  producer.write([partition]);
  blockMarkers(lab);
  producer.finish(true);
  lab.act('kill', leader);
  lab.command({ type: 'net.heal' });
  lab.advance(12_000);
  expect([logOf(lab, partition), producer.describe().transactionState]).toEqual([
    ['data', 'commit'],
    'CompleteCommit',
  ]);
});

test('a transaction ends even though its topic was deleted', () => {
  const lab = new Lab();
  const producer = started(lab);
  producer.write();
  lab.ask(DeleteTopics, { topics: [{ name: 't' }], timeoutMs: 1000 });
  producer.finish(true);
  expect(producer.describe().transactionState).toBe('CompleteCommit');
});

test('a compacted log keeps the epoch, the open transaction and its timeout', () => {
  const lab = new Lab(COMPACTING);
  for (let count = 0; count < 30; count++) started(lab);
  const producer = started(lab);
  producer.write();
  const before = producer.describe();
  expect(lab.compact(TRANSACTIONS)).toBeGreaterThan(0);
  lab.failOver(TRANSACTIONS);
  expect(producer.describe()).toEqual({ ...before, producerEpoch: 30 });
  lab.advance(70_000);
  expect(logOf(lab)).toEqual(['data', 'abort']);
});
