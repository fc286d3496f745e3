import { describe, expect, test } from 'vitest';
import {
  baseOffsetOf,
  codecOf,
  CODECS,
  lastOffsetOf,
  recordCountOf,
} from '../../src/main/protocol/records/batch.ts';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { readRecords } from '../../src/main/protocol/records/reader.ts';
import { FILE_SYSTEMS, filled, Rig, segmentFile } from './support.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const inTransaction = (producerId, baseSequence) => ({
  producerId,
  producerEpoch: 0,
  baseSequence,
  transactional: true,
});

describe.each(FILE_SYSTEMS)('retention on %s', (kind) => {
  test('by size deletes only while the rest stays at the limit, and the files go a minute later', async () => {
    const rig = await Rig.open(kind, { 'segment.bytes': 340, 'retention.bytes': 600 });
    rig.fill(9);
    await rig.pass(31_000);
    expect(await rig.records()).toEqual(filled(4, 9));
    expect(rig.eventsOf('segments-deleted')).toMatchObject([
      { reason: 'retention-size', startOffset: 0, endOffset: 4 },
    ]);
    expect(rig.disk.sizeOf(segmentFile(0, '.log.deleted'))).toBe(340);
    await rig.pass(MINUTE_MS);
    expect(rig.disk.list('orders-0').filter((name) => parseInt(name, 10) < 4)).toEqual([]);
  });

  test('by time stops at the first survivor and at the high watermark, and can take the active segment', async () => {
    const rig = await Rig.open(kind, { 'segment.bytes': 170, 'retention.ms': 2 * MINUTE_MS });
    for (const timestampMs of [1, rig.clock.wallMs(), 1, 1]) rig.fill(1, { timestampMs, leaderEpoch: 3 });
    rig.log.highWatermark = 3;
    await rig.pass(MINUTE_MS);
    expect(rig.log.logStartOffset).toBe(1);
    await rig.pass(5 * MINUTE_MS);
    expect(rig.log.logStartOffset).toBe(3);
    rig.log.highWatermark = 4;
    rig.disk.full = true;
    await rig.pass(5 * MINUTE_MS);
    await rig.restart('power cut');
    expect(rig.log).toMatchObject({ logStartOffset: 4, logEndOffset: 4, highWatermark: 4, sizeBytes: 0 });
    expect(rig.log.epochs.entries).toEqual([{ epoch: 3, startOffset: 4 }]);
  });

  test('removes the segments that DeleteRecords has passed', async () => {
    const rig = await Rig.open(kind, { 'segment.bytes': 340 });
    rig.fill(7);
    rig.log.advanceStart(5);
    await rig.pass(MINUTE_MS);
    expect(rig.baseOffsets).toEqual([4, 6]);
    expect(rig.log.logStartOffset).toBe(5);
  });
});

describe.each(FILE_SYSTEMS)('compaction on %s', (kind) => {
  const open = (settings) =>
    Rig.open(kind, {
      'cleanup.policy': ['compact'],
      'segment.ms': 1,
      'min.cleanable.dirty.ratio': 0.01,
      ...settings,
    });

  /** Rolls, by writing a record after a while, and lets the cleaner run. */
  async function rollAndClean(rig) {
    await rig.pass(10);
    rig.write(['roll=x']);
    await rig.pass(16_000);
    return (await rig.records()).filter((record) => !record.includes('roll'));
  }

  test("keeps each key's newest record at its offset, and never enters the active segment", async () => {
    const rig = await open();
    rig.write(['a=1', 'b=1', 'a=2']);
    rig.write(['c=1']);
    rig.write(['c=2', 'b=2']);
    await rig.pass(10);
    rig.write(['a=3', 'a=4']);
    await rig.pass(16_000);
    expect(await rig.records()).toEqual(['2:a=2', '4:c=2', '5:b=2', '6:a=3', '7:a=4']);
    expect(rig.eventsOf('log-cleaned')).toMatchObject([
      {
        removedRecords: 3,
        removed: [
          { startOffset: 0, endOffset: 2 },
          { startOffset: 3, endOffset: 4 },
        ],
      },
    ]);
    expect(await rig.records(3)).toEqual(['4:c=2', '5:b=2', '6:a=3', '7:a=4']);
  });

  test.each(CODECS)('keeps the codec %s, and every field of what survives', async (codec) => {
    const rig = await open();
    const record = (key, value, timestampMs) => ({
      key: Buffer.from(key.repeat(40)),
      value: value && Buffer.from(value),
      headers: [{ key: '头', value: null }],
      timestampMs,
    });
    const records = [record('a', 'old', 9), record('b', null, 7), record('a', 'new', 8)];
    rig.log.appendAsLeader(buildBatch(records, { codec }), 0, 'client');
    await rollAndClean(rig);
    await rig.restart('power cut');
    const [batch] = await rig.batches();
    expect([codecOf(batch), baseOffsetOf(batch), lastOffsetOf(batch)]).toEqual([codec, 0, 2]);
    expect(readRecords(batch)).toEqual([1, 2].map((offset) => ({ ...records[offset], offset })));
  });

  test('keeps a tombstone for delete.retention.ms from its first cleaning', async () => {
    const rig = await open({ 'delete.retention.ms': 10 * MINUTE_MS });
    rig.write(['a=1', 'a=', 'b=1']);
    await rig.pass(20 * MINUTE_MS);
    expect(await rollAndClean(rig)).toEqual(['1:a=', '2:b=1']);
    await rig.pass(9 * MINUTE_MS);
    await rig.restart('stop');
    expect(await rollAndClean(rig)).toEqual(['1:a=', '2:b=1']);
    await rig.pass(MINUTE_MS);
    expect(await rollAndClean(rig)).toEqual(['2:b=1']);
    expect(rig.eventsOf('log-cleaned').at(-1).expiredTombstones).toEqual([{ startOffset: 1, endOffset: 2 }]);
  });

  test('waits for the dirty ratio and the minimum lag, but no longer than the maximum lag', async () => {
    const rig = await open({ 'min.compaction.lag.ms': MINUTE_MS, 'min.cleanable.dirty.ratio': 0.9 });
    rig.write(['a=1', `a=${'2'.repeat(100)}`]);
    expect(await rollAndClean(rig)).toHaveLength(2);
    await rig.pass(MINUTE_MS);
    rig.write(['a=3']);
    expect(await rollAndClean(rig)).toHaveLength(2);
    await rig.pass(10 * MINUTE_MS);
    expect(await rollAndClean(rig)).toHaveLength(2);
    rig.settings['max.compaction.lag.ms'] = 5 * MINUTE_MS;
    expect(await rollAndClean(rig)).toEqual(['3:a=3']);
  });

  test('stops at an open transaction, drops an aborted one, and its marker a day after', async () => {
    const rig = await open();
    rig.write(['a=1']);
    rig.write(['a=aborted'], inTransaction(1, 0));
    rig.write(['b=1', 'b=2']);
    expect(await rollAndClean(rig)).toEqual(['0:a=1', '1:a=aborted', '2:b=1', '3:b=2']);
    rig.endTransaction(1, false);
    rig.write(['c=committed'], inTransaction(1, 1));
    rig.endTransaction(1, true);
    expect(await rollAndClean(rig)).toEqual(['0:a=1', '3:b=2', '5:marker', '6:c=committed', '7:marker']);
    await rollAndClean(rig);
    expect(rig.log.abortedTransactions(0, 8)).toHaveLength(1);
    await rig.pass(DAY_MS - 2 * MINUTE_MS);
    await rollAndClean(rig);
    expect(rig.log.abortedTransactions(0, 8)).toHaveLength(1);
    await rig.pass(2 * MINUTE_MS);
    expect(await rollAndClean(rig)).toEqual(['0:a=1', '3:b=2', '6:c=committed', '7:marker']);
    expect(rig.log.abortedTransactions(0, 8)).toEqual([]);
  });

  test("leaves the header of a producer's last batch, from which a new replica learns its sequence", async () => {
    const rig = await open();
    const producer = { producerId: 1, producerEpoch: 0, baseSequence: 0 };
    rig.write(['a=1', 'a=2'], producer);
    rig.write(['a=3']);
    await rollAndClean(rig);
    const batches = await rig.batches();
    expect(batches.map((batch) => recordCountOf(batch))).toEqual([0, 1, 1]);
    const follower = await open();
    follower.log.appendAsFollower(batches);
    expect(follower.write(['a=1', 'a=2'], producer).repeat).toBe(true);
  });

  test('changes nothing on a full disk, and catches up once there is room', async () => {
    const rig = await open();
    rig.write(['a=1', 'a=2']);
    await rig.pass(10);
    rig.write(['b=1']);
    rig.disk.full = true;
    await rig.pass(MINUTE_MS);
    expect(await rig.records()).toEqual(['0:a=1', '1:a=2', '2:b=1']);
    rig.disk.full = false;
    await rig.pass(MINUTE_MS);
    expect(await rig.records()).toEqual(['1:a=2', '2:b=1']);
  });

  test('that meets a corrupt batch takes the log offline, and rewrites nothing', async () => {
    const rig = await open();
    rig.write(['a=1', 'a=2']);
    rig.overwrite(segmentFile(0), 70, [0x55]);
    await rig.pass(10);
    rig.write(['b=1']);
    await rig.pass(MINUTE_MS);
    expect(rig.damaged).toEqual([rig.log]);
    expect(rig.eventsOf('log-cleaned')).toEqual([]);
  });
});
