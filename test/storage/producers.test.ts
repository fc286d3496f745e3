import { expect, test } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { codeOf, Rig } from './support.ts';

const as = (baseSequence, producerEpoch = 0, producerId = 1) => ({ producerId, producerEpoch, baseSequence });
const inTransaction = (producerId, baseSequence) => ({
  ...as(baseSequence, 0, producerId),
  transactional: true,
});

test.each(['nothing', 'stop', 'kill'])('a retry of the last five batches is known after: %s', async (how) => {
  const rig = await Rig.open('memory', { 'segment.bytes': 200 });
  for (let sequence = 0; sequence < 12; sequence += 2) rig.write(['a', 'b'], as(sequence));
  if (how !== 'nothing') await rig.restart(how);
  for (let sequence = 2; sequence < 12; sequence += 2)
    expect(rig.write(['a', 'b'], as(sequence))).toMatchObject({ repeat: true, startOffset: sequence });
  expect(codeOf(() => rig.write(['a', 'b'], as(0)))).toBe(ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
  expect(rig.log.logEndOffset).toBe(12);
});

test('a gap is refused, as is an older epoch, and a newer epoch starts at 0', async () => {
  const rig = await Rig.open('memory');
  rig.write(['a'], as(0, 1));
  expect(codeOf(() => rig.write(['a'], as(2, 1)))).toBe(ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
  expect(codeOf(() => rig.write(['a'], as(1, 0)))).toBe(ErrorCode.INVALID_PRODUCER_EPOCH);
  expect(codeOf(() => rig.write(['a'], as(1, 2)))).toBe(ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
  expect(rig.write(['a'], as(0, 2))).toMatchObject({ repeat: false, startOffset: 1 });
});

test("a stranger may start at any sequence, and its retry is answered with the first copy's timestamp", async () => {
  const rig = await Rig.open('memory');
  expect(rig.write(['a'], { ...as(5), timestampMs: 7 })).toMatchObject({
    startOffset: 0,
    logAppendTimeMs: -1,
  });
  expect(rig.write(['a'], { ...as(5), timestampMs: 9 })).toMatchObject({ repeat: true, logAppendTimeMs: 7 });
});

test('sequences wrap to 0, also inside a batch', async () => {
  const rig = await Rig.open('memory');
  rig.write(['a'], as(2 ** 31 - 1));
  expect(rig.write(['b'], as(0)).repeat).toBe(false);
  rig.write(['a', 'b', 'c'], as(2 ** 31 - 2, 0, 2));
  expect(rig.write(['d'], as(1, 0, 2)).repeat).toBe(false);
});

test('a truncated batch is no longer a repeat', async () => {
  const rig = await Rig.open('memory');
  for (const sequence of [0, 1, 2]) rig.write(['a'], as(sequence));
  rig.log.truncateTo(1);
  expect(codeOf(() => rig.write(['a'], as(2)))).toBe(ErrorCode.OUT_OF_ORDER_SEQUENCE_NUMBER);
  expect(rig.write(['a'], as(0)).repeat).toBe(true);
  expect(rig.write(['a'], as(1)).repeat).toBe(false);
});

test('a truncation replays only the end of a long segment', async () => {
  const rig = await Rig.open('memory');
  for (let sequence = 0; sequence < 40; sequence++) rig.write(['x'.repeat(1e6)], as(sequence));
  let readBytes = 0;
  const readNow = rig.files.readNow.bind(rig.files);
  rig.files.readNow = (path, position, length) => ((readBytes += length), readNow(path, position, length));
  rig.log.truncateTo(38);
  expect(readBytes).toBeLessThan(16e6);
  expect(rig.log.producers.get(1).batches.at(-1).lastSequence).toBe(37);
});

test('a follower that comes to lead knows the sequences', async () => {
  const [leader, follower] = [await Rig.open('memory'), await Rig.open('memory')];
  leader.write(['a', 'b'], as(0));
  follower.log.appendAsFollower(await leader.batches());
  expect(follower.write(['a', 'b'], { ...as(0), leaderEpoch: 1 }).repeat).toBe(true);
});

test('a producer outlives its records, and expires after a day unless its transaction is open', async () => {
  const rig = await Rig.open('memory', { 'retention.ms': 1000 });
  rig.write(['a'], as(0));
  rig.write(['a'], inTransaction(2, 0));
  await rig.pass(60_000);
  await rig.restart('kill');
  expect(rig.log.logStartOffset).toBe(2);
  expect(rig.write(['a'], as(0)).repeat).toBe(true);
  await rig.pass(25 * 3_600_000);
  expect([...rig.log.producers].map(({ producerId }) => producerId)).toEqual([2]);
});

test('the last stable offset waits for the oldest transaction, until its marker is replicated', async () => {
  const rig = await Rig.open('memory');
  rig.write(['plain']);
  rig.write(['a'], inTransaction(1, 0));
  rig.write(['b'], inTransaction(2, 0));
  rig.endTransaction(2, true);
  expect(rig.log.lastStableOffset).toBe(1);
  await rig.restart('stop');
  expect([1, 2].map((producerId) => rig.log.producers.hasOpenTransaction(producerId, 0))).toEqual([
    true,
    false,
  ]);
  expect(codeOf(() => rig.write(['a'], as(1)))).toBe(ErrorCode.INVALID_TXN_STATE);

  rig.endTransaction(1, false, { replicated: false });
  expect(rig.log.lastStableOffset).toBe(1);
  rig.log.highWatermark = 5;
  expect(rig.log.lastStableOffset).toBe(5);
  rig.log.truncateTo(4);
  expect(rig.log.lastStableOffset).toBe(1);
  expect(rig.log.abortedTransactions(0, 4)).toEqual([]);
});

test('aborted transactions are listed by first offset, from whichever segment holds the marker', async () => {
  const rig = await Rig.open('memory', { 'segment.bytes': 150 });
  for (const producerId of [1, 2, 3]) rig.write(['a'], inTransaction(producerId, 0));
  rig.endTransaction(3, false);
  rig.endTransaction(2, true);
  rig.endTransaction(1, false);
  const firstOffsets = (start, end) =>
    rig.log.abortedTransactions(start, end).map(({ firstOffset }) => firstOffset);
  expect([firstOffsets(0, 6), firstOffsets(0, 2), firstOffsets(4, 6), firstOffsets(6, 6)]).toEqual([
    [0, 2],
    [0],
    [0],
    [],
  ]);
});

test('a marker fences the producer by its epoch, and an older coordinator by its own', async () => {
  const rig = await Rig.open('memory');
  rig.write(['a'], inTransaction(1, 0));
  rig.endTransaction(1, false, { producerEpoch: 1, coordinatorEpoch: 5 });
  await rig.restart('stop');
  expect(codeOf(() => rig.write(['a'], inTransaction(1, 1)))).toBe(ErrorCode.INVALID_PRODUCER_EPOCH);
  expect(codeOf(() => rig.endTransaction(1, true, { producerEpoch: 1, coordinatorEpoch: 4 }))).toBe(
    ErrorCode.TRANSACTION_COORDINATOR_FENCED,
  );
});

test.each([
  ['stop', 0],
  ['kill', 5_000],
])('a producer whose records expired on a full disk is known after room and a %s', async (how, waitMs) => {
  const rig = await Rig.open('memory', { 'retention.ms': 1 });
  const producer = { producerId: 1, producerEpoch: 0, baseSequence: 0 };
  rig.write(['a'], producer);
  rig.disk.full = true;
  await rig.pass(360_000);
  expect(rig.log.logStartOffset).toBe(1);
  rig.disk.full = false;
  await rig.pass(waitMs);
  await rig.restart(how);
  expect(rig.write(['a'], producer)).toMatchObject({ repeat: true, startOffset: 0 });
});
