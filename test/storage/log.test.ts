import { describe, expect, test } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { start } from '../../src/main/runtime/task.ts';
import { codeOf, describe as show, FILE_SYSTEMS, filled, Rig, segmentFile } from './support.ts';

const ALL = { maxBytes: 1_000_000, endOffset: Infinity, minOneBatch: true };

/** The result, if the task ends without waiting. */
function atOnce(task) {
  let result;
  start(task, (value) => (result = value));
  return result;
}

describe.each(FILE_SYSTEMS)('on %s', (kind) => {
  test('a batch is stored as it arrived, and read back from the very buffer', async () => {
    const rig = await Rig.open(kind);
    rig.write(['a']);
    const batch = rig.batch(['b', 'c']);
    expect(rig.log.appendAsLeader(batch, 3, 'client')).toEqual({
      startOffset: 1,
      endOffset: 3,
      logAppendTimeMs: -1,
      repeat: false,
    });
    expect(atOnce(rig.log.read(2, ALL)).chunks[0]).toBe(batch);
    expect(rig.disk.readWhole(segmentFile(0)).subarray(-batch.length)).toEqual(batch);
  });

  test.each(['cached', 'cold'])('a %s read returns whole batches within its limits', async (temperature) => {
    const rig = await Rig.open(kind, { 'index.interval.bytes': 400 });
    rig.fill(20);
    rig.write(['a', 'b', 'c']);
    if (temperature === 'cold') await rig.restart('stop');
    const read = async (offset, limits) => {
      const { chunks, nextOffset } = await rig.run(rig.log.read(offset, { ...ALL, ...limits }));
      return [show(chunks), nextOffset];
    };
    for (let offset = 0; offset < 18; offset++)
      expect(await read(offset, { maxBytes: 400 })).toEqual([filled(offset, offset + 2), offset + 2]);
    expect(await read(5, { maxBytes: 10 })).toEqual([['5:5'], 6]);
    expect(await read(5, { maxBytes: 10, minOneBatch: false })).toEqual([[], 5]);
    expect(await read(18, { endOffset: 22 })).toEqual([filled(18, 20), 20]);
    expect(await read(22)).toEqual([['20:a', '21:b', '22:c'], 23]);
    expect(await read(23)).toEqual([[], 23]);
    await expect(read(24)).rejects.toMatchObject({ code: ErrorCode.OFFSET_OUT_OF_RANGE });
    expect(rig.log.bytesFrom(5, 15)).toBeGreaterThan(1400);
    expect(rig.log.bytesFrom(5, 15)).toBeLessThanOrEqual(1700);
  });

  test('segments roll by size, by the span of their timestamps and by a full index', async () => {
    const rig = await Rig.open(kind, { 'segment.bytes': 510, 'segment.ms': 1000 });
    rig.fill(4);
    rig.fill(1, { timestampMs: rig.clock.wallMs() + 1000 });
    rig.fill(1, { timestampMs: rig.clock.wallMs() + 1001 });
    Object.assign(rig.settings, {
      'segment.bytes': 1e6,
      'segment.index.bytes': 24,
      'index.interval.bytes': 0,
    });
    rig.fill(2);
    expect(rig.events.map(({ baseOffset, reason }) => [baseOffset, reason])).toEqual([
      [3, 'size'],
      [5, 'time'],
      [7, 'index-full'],
    ]);
    expect(rig.baseOffsets).toEqual([0, 3, 5, 7]);
  });

  test("the indexes hold a batch's last offset, its position and the largest timestamp so far", async () => {
    const rig = await Rig.open(kind, { 'index.interval.bytes': 100 });
    for (const timestampMs of [10, 50, 20, 30, 40, 60]) rig.write(['a', 'b'], { timestampMs });
    await rig.end('stop');
    const hex = (extension) => rig.disk.readWhole(segmentFile(0, extension)).toString('hex');
    expect(hex('.index')).toBe('00000005' + '0000009a' + '00000009' + '00000134');
    expect(hex('.timeindex')).toBe('0000000000000032' + '00000003' + '000000000000003c' + '0000000b');
    expect(String(rig.disk.readWhole('orders-0/leader-epoch-checkpoint'))).toBe('0\n1\n0 0\n');
    expect(String(rig.disk.readWhole('replication-offset-checkpoint'))).toBe('0\n1\norders 0 12\n');
  });

  test('a batch over max.message.bytes or segment.bytes is refused', async () => {
    const rig = await Rig.open(kind, { 'max.message.bytes': 300, 'segment.bytes': 200 });
    expect(codeOf(() => rig.write(['x'.repeat(300)]))).toBe(ErrorCode.MESSAGE_TOO_LARGE);
    expect(codeOf(() => rig.write(['x'.repeat(200)]))).toBe(ErrorCode.RECORD_LIST_TOO_LARGE);
    expect(rig.log.logEndOffset).toBe(0);
  });

  test('a time lookup finds the first record at or after the time, in any order of timestamps', async () => {
    const rig = await Rig.open(kind, { 'segment.bytes': 700, 'index.interval.bytes': 100 });
    const times = [10, 30, 20, 90, 40, 50, 95, 95, 70, 60];
    for (const timestampMs of times) rig.fill(1, { timestampMs, leaderEpoch: 2 });
    for (let timestampMs = 0; timestampMs < 100; timestampMs += 5) {
      const offset = times.findIndex((time) => time >= timestampMs);
      expect(await rig.run(rig.log.offsetForTimestamp(timestampMs))).toEqual({
        offset,
        timestampMs: times[offset],
        leaderEpoch: 2,
      });
    }
    expect(await rig.run(rig.log.offsetForTimestamp(96))).toBeUndefined();
    expect(await rig.run(rig.log.maxTimestampOffset())).toMatchObject({ offset: 6, timestampMs: 95 });
    rig.log.advanceStart(9);
    expect(await rig.run(rig.log.maxTimestampOffset())).toMatchObject({ offset: 9, timestampMs: 60 });
  });

  test('an epoch ends where the next known one starts', async () => {
    const rig = await Rig.open(kind);
    rig.fill(2, { leaderEpoch: 2 });
    rig.fill(3, { leaderEpoch: 5 });
    rig.log.epochs.assign(7, 5);
    expect([-1, 1, 2, 4, 5, 7, 8].map((epoch) => rig.log.endOffsetForEpoch(epoch))).toEqual([
      undefined,
      { leaderEpoch: 1, endOffset: 0 },
      { leaderEpoch: 2, endOffset: 2 },
      { leaderEpoch: 2, endOffset: 2 },
      { leaderEpoch: 5, endOffset: 5 },
      { leaderEpoch: 7, endOffset: 5 },
      undefined,
    ]);
    rig.log.truncateTo(5);
    expect(rig.log.epochs.latestEpoch).toBe(5);
  });

  test('a follower takes gaps and chunks of many batches, but nothing below its end', async () => {
    const rig = await Rig.open(kind, { 'segment.bytes': 150 });
    const at = (baseOffset) => rig.batch([baseOffset], { baseOffset, leaderEpoch: 1 });
    rig.log.appendAsFollower([Buffer.concat([at(0), at(4), at(5)]), at(9)]);
    expect(codeOf(() => rig.log.appendAsFollower([at(10), at(10)]))).toBe(ErrorCode.OFFSET_OUT_OF_RANGE);
    await rig.restart('kill');
    expect(await rig.records(1)).toEqual(['4:4', '5:5', '9:9']);
    expect(await rig.run(rig.log.read(6, { ...ALL, endOffset: 8 }))).toEqual({ chunks: [], nextOffset: 8 });
  });

  test("a follower can start in the middle of its leader's first batch", async () => {
    const rig = await Rig.open(kind);
    rig.log.restartAt(11);
    rig.log.appendAsFollower([rig.batch(['a', 'b', 'c'], { baseOffset: 10, leaderEpoch: 0 })]);
    await rig.restart('kill');
    expect(rig.log).toMatchObject({ logStartOffset: 11, highWatermark: 11, logEndOffset: 13 });
  });

  test('a read that a truncation overtakes returns nothing, and one of a deleted log fails', async () => {
    const rig = await Rig.open(kind);
    rig.fill(10);
    await rig.restart('stop');
    let result;
    start(rig.log.read(5, ALL), (value) => (result = value));
    rig.log.truncateTo(4);
    rig.write(['other', 'records']);
    await rig.pass(10);
    expect(result).toEqual({ chunks: [], nextOffset: 5 });

    start(rig.log.read(0, ALL), undefined, (error) => (result = error.code));
    rig.manager.delete(rig.log);
    await rig.pass(10);
    expect(result).toBe(ErrorCode.NOT_LEADER_OR_FOLLOWER);
    expect(rig.damaged).toEqual([]);
  });

  test('a power cut takes the unflushed tail, and a kill takes nothing', async () => {
    const rig = await Rig.open(kind);
    rig.fill(3);
    await rig.run(rig.log.flush());
    rig.fill(2);
    await rig.restart('kill');
    expect(await rig.records()).toEqual(filled(0, 5));
    await rig.restart('power cut');
    expect(await rig.records()).toEqual(filled(0, 3));
  });

  test('flush.messages falls due, and flush.ms and a roll flush by themselves', async () => {
    const rig = await Rig.open(kind, { 'flush.messages': 2, 'segment.bytes': 510 });
    rig.fill(1);
    expect(rig.log.flushDue).toBe(false);
    rig.fill(1);
    expect(rig.log.flushDue).toBe(true);
    rig.fill(2);
    await rig.pass(100);
    expect(rig.log.flushDue).toBe(false);
    await rig.restart('power cut');
    expect(rig.log.logEndOffset).toBe(3);

    rig.settings['flush.ms'] = 500;
    rig.fill(1);
    await rig.pass(600);
    rig.fill(1);
    await rig.pass(300);
    await rig.restart('power cut');
    expect(rig.log.logEndOffset).toBe(4);
  });

  test('deleted records stay deleted, even if a power cut takes all the rest', async () => {
    const rig = await Rig.open(kind);
    rig.fill(10);
    expect(codeOf(() => rig.log.advanceStart(11))).toBe(ErrorCode.OFFSET_OUT_OF_RANGE);
    rig.log.advanceStart(6);
    await rig.restart('kill');
    expect(await rig.records()).toEqual(filled(6, 10));
    await rig.restart('power cut');
    expect(rig.log).toMatchObject({ logStartOffset: 6, logEndOffset: 6 });
  });

  test('a full disk fails the write, changes nothing, and clears', async () => {
    const rig = await Rig.open(kind, { 'segment.bytes': 510 });
    const producer = (baseSequence) => ({ producerId: 1, producerEpoch: 0, baseSequence });
    for (const sequence of [0, 1, 2]) rig.fill(1, producer(sequence));
    rig.disk.full = true;
    expect(codeOf(() => rig.fill(1, producer(3)))).toBe(ErrorCode.KAFKA_STORAGE_ERROR);
    await rig.run(rig.log.flush());
    await rig.pass(400_000);
    expect(await rig.restart('stop')).toEqual({ previousBrokerEpoch: 7 });
    expect(await rig.records()).toEqual(filled(0, 3));
    rig.disk.full = false;
    rig.fill(1, producer(3));
    expect(await rig.records()).toEqual(filled(0, 4));
  });
});

test('the tail cache is bounded across logs, and what it drops is read from the disk', async () => {
  const rig = await Rig.open('memory');
  rig.write(['first']);
  const other = rig.manager.create({ topic: 'other', topicId: 'other', partition: 0 });
  const large = rig.batch(['x'.repeat(1_000_000)]);
  for (let count = 0; count < 70; count++) other.appendAsLeader(Buffer.from(large), 0, 'client');
  expect(atOnce(rig.log.read(0, ALL))).toBeUndefined();
  expect(atOnce(other.read(0, ALL))).toBeUndefined();
  expect(atOnce(other.read(69, ALL)).nextOffset).toBe(70);
  expect(await rig.records()).toEqual(['0:first']);
  expect(await rig.batches(0, other)).toHaveLength(70);
});
