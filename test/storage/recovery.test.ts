import { describe, expect, test } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { codeOf, FILE_SYSTEMS, filled, Rig, segmentFile } from './support.ts';

const BATCH_BYTES = 170;
/** Ten batches to a segment, and an index entry for every other. */
const SMALL = { 'segment.bytes': 10 * BATCH_BYTES, 'index.interval.bytes': 200 };
const garbage = (length) => {
  const random = new Random(length);
  return Array.from({ length }, () => random.below(256));
};

describe.each(FILE_SYSTEMS)('on %s', (kind) => {
  async function ended(how, count = 25) {
    const rig = await Rig.open(kind, SMALL);
    rig.fill(count);
    await rig.pass(100);
    await rig.end(how);
    return rig;
  }

  const logBytes = (rig) => rig.baseOffsets.map((offset) => rig.disk.readWhole(segmentFile(offset)));

  test('a clean stop is told from a kill, and its reopening replays nothing', async () => {
    const rig = await ended('stop');
    expect(await rig.start()).toEqual({ previousBrokerEpoch: 7 });
    expect(rig.events).toEqual([]);
    expect(rig.log).toMatchObject({ logEndOffset: 25, highWatermark: 25, sizeBytes: 25 * BATCH_BYTES });
    rig.fill(2);
    expect(await rig.restart('kill')).toEqual({ previousBrokerEpoch: undefined });
    expect(rig.events).toMatchObject([{ type: 'log-recovered', startOffset: 25, endOffset: 27 }]);
    expect(rig.log.highWatermark).toBe(25);
  });

  test.each([1, 11, 60, 61, 169])(
    'a last batch with only %i of its bytes is cut, and reported',
    async (bytes) => {
      const rig = await ended('kill');
      rig.disk.truncate(segmentFile(20), 4 * BATCH_BYTES + bytes);
      await rig.start();
      expect(rig.eventsOf('torn-tail-cut')).toMatchObject([
        { file: `broker-0/${segmentFile(20)}`, position: 4 * BATCH_BYTES, cutBytes: bytes, logEndOffset: 24 },
      ]);
      rig.fill(1);
      expect(await rig.records()).toEqual(filled(0, 25));
    },
  );

  test.each([
    ['zeros', Array(4096).fill(0)],
    ['garbage', garbage(4096)],
  ])('%s after the last batch are cut', async (_, bytes) => {
    const rig = await ended('stop');
    rig.overwrite(segmentFile(20), 5 * BATCH_BYTES, bytes);
    await rig.start();
    expect(rig.events).toMatchObject([{ type: 'torn-tail-cut', cutBytes: 4096, logEndOffset: 25 }]);
    expect(await rig.records()).toEqual(filled(0, 25));
  });

  test.each([
    ['within a batch', 4 * BATCH_BYTES + 9],
    ['between batches', 4 * BATCH_BYTES],
  ])('a log that ends early, %s, makes a clean stop count as unclean', async (_, sizeBytes) => {
    const rig = await ended('stop');
    rig.disk.truncate(segmentFile(20), sizeBytes);
    expect(await rig.start()).toEqual({ previousBrokerEpoch: undefined });
    expect(rig.eventsOf('torn-tail-cut')).toMatchObject([{ logEndOffset: 24 }]);
    rig.fill(3);
    await rig.restart('kill');
    expect(await rig.records()).toEqual(filled(0, 27));
  });

  test.each(['orders-0', segmentFile(0)])('so does the loss of %s, which is reported', async (path) => {
    const rig = await ended('stop', 5);
    rig.disk.delete(path);
    expect(await rig.start()).toEqual({ previousBrokerEpoch: undefined });
    expect(rig.events).toMatchObject([{ type: 'log-missing', folder: 'broker-0/orders-0' }]);
  });

  const spoilers = {
    missing: (rig, path) => rig.disk.delete(path),
    empty: (rig, path) => rig.disk.truncate(path, 0),
    ragged: (rig, path) => rig.disk.truncate(path, 13),
    zeroed: (rig, path) => rig.overwrite(path, 0, Array(rig.disk.sizeOf(path)).fill(0)),
    garbled: (rig, path) => rig.overwrite(path, 0, garbage(rig.disk.sizeOf(path))),
  };
  const cases = Object.keys(spoilers).flatMap((how) =>
    [segmentFile(10, '.index'), segmentFile(10, '.timeindex'), segmentFile(20, '.index')].map((path) => [
      how,
      path,
    ]),
  );

  test.each(cases)('a %s %s is rebuilt to the byte, and reported', async (how, path) => {
    const rig = await Rig.open(kind, SMALL);
    for (let timestampMs = 1; timestampMs <= 28; timestampMs++) rig.fill(1, { timestampMs });
    await rig.end('stop');
    const original = rig.disk.readWhole(path);
    spoilers[how](rig, path);
    expect(await rig.start()).toEqual({ previousBrokerEpoch: 7 });
    expect(rig.events).toMatchObject([
      { type: 'index-rebuilt', file: `broker-0/${path.replace(/\..*/, '.log')}` },
    ]);
    expect(rig.disk.readWhole(path)).toEqual(original);
  });

  const abortSpoilers = {
    ...spoilers,
    ragged: (rig, path) => rig.disk.truncate(path, rig.disk.sizeOf(path) - 1),
    'cut by one entry': (rig, path) => rig.disk.truncate(path, rig.disk.sizeOf(path) / 2),
    'wrong in its first entry': (rig, path) => rig.overwrite(path, 3, [0x55]),
  };
  const abortCases = Object.keys(abortSpoilers).flatMap((how) =>
    ['.txnindex', '.txncrc'].map((extension) => [extension, how]),
  );

  test.each(abortCases)('with a %s that is %s, aborted transactions stay aborted', async (extension, how) => {
    const rig = await Rig.open(kind);
    for (const producerId of [1, 2]) {
      rig.write(['aborted'], { producerId, producerEpoch: 0, baseSequence: 0, transactional: true });
      rig.endTransaction(producerId, false);
    }
    await rig.end('stop');
    abortSpoilers[how](rig, segmentFile(0, extension));
    await rig.start();
    expect(rig.events).toMatchObject([{ type: 'index-rebuilt', file: `broker-0/${segmentFile(0)}` }]);
    await rig.restart('stop');
    expect(rig.events).toEqual([]);
    expect(rig.log.abortedTransactions(0, 4)).toMatchObject([
      { producerId: 1, firstOffset: 0, lastOffset: 1 },
      { producerId: 2, firstOffset: 2, lastOffset: 3 },
    ]);
  });

  test('a wrong entry in the middle of an index is found by the read that uses it', async () => {
    const rig = await ended('stop');
    rig.overwrite(segmentFile(10, '.index'), 12, [0, 0, 0, BATCH_BYTES]);
    await rig.start();
    expect(await rig.records(14)).toEqual(filled(14, 25));
    expect(rig.events).toMatchObject([{ type: 'index-rebuilt' }]);
  });

  test('so is one in the middle of a time index, which would pass over the record that is sought', async () => {
    const rig = await Rig.open(kind, SMALL);
    for (let timestampMs = 0; timestampMs < 10; timestampMs++) rig.fill(1, { timestampMs });
    await rig.end('stop');
    // The second entry, for the timestamp 4, now names offset 7.
    rig.overwrite(segmentFile(0, '.timeindex'), 23, [7]);
    await rig.start();
    expect(await rig.run(rig.log.offsetForTimestamp(5))).toMatchObject({ offset: 5 });
    expect(rig.events).toMatchObject([{ type: 'index-rebuilt' }]);
  });

  test('with nothing left but segments and the topic id, all the rest is rebuilt', async () => {
    const rig = await Rig.open(kind, SMALL);
    rig.fill(8);
    rig.write(['aborted'], { producerId: 1, producerEpoch: 0, baseSequence: 0, transactional: true });
    rig.fill(4);
    rig.endTransaction(1, false);
    rig.fill(10, { leaderEpoch: 4 });
    for (const lost of [/index$/, /epoch/, /index$|snapshot|checkpoint/]) {
      await rig.end('stop');
      const paths = [...rig.disk.list(''), ...rig.disk.list('orders-0').map((name) => `orders-0/${name}`)];
      for (const path of paths.filter((path) => lost.test(path))) rig.disk.delete(path);
      await rig.start();
      expect(rig.log.abortedTransactions(0, 24)).toMatchObject([{ producerId: 1, firstOffset: 8 }]);
      expect(rig.log.endOffsetForEpoch(0)).toEqual({ leaderEpoch: 0, endOffset: 14 });
    }
  });

  test.each([
    ['its records', 100],
    ['its length', 9],
    ['its offset', 2],
    ['its magic', 16],
  ])('a batch with damage in %s and sound ones after it cuts nothing', async (_, at) => {
    const rig = await ended('kill');
    rig.overwrite(segmentFile(20), BATCH_BYTES + at, [0x55]);
    const before = logBytes(rig);
    await rig.start();
    expect(rig.log.damage).toBe(`broker-0/${segmentFile(20)} has a corrupt batch at byte ${BATCH_BYTES}.`);
    expect(codeOf(() => rig.fill(1))).toBe(ErrorCode.KAFKA_STORAGE_ERROR);
    await rig.pass(600_000);
    await rig.restart('stop');
    expect(rig.eventsOf('log-damaged')).toHaveLength(1);
    expect(logBytes(rig)).toEqual(before);
  });

  test('a corrupt last batch is damage if it had been flushed, and a torn tail if not', async () => {
    for (const how of ['stop', 'kill']) {
      const rig = await ended(how);
      rig.overwrite(segmentFile(20), 4 * BATCH_BYTES + 100, [0x55]);
      await rig.start();
      expect(rig.events.at(0).type).toBe(how === 'stop' ? 'log-damaged' : 'torn-tail-cut');
    }
  });

  test('a segment that is missing from the middle is damage', async () => {
    const rig = await ended('stop');
    rig.disk.delete(segmentFile(10));
    await rig.start();
    expect(rig.log.damage).toContain(`${segmentFile(0)} ends too early`);
    expect(rig.baseOffsets).toEqual([0, 20]);
  });

  test('damage that a read finds lasts through restarts, until the file is restored', async () => {
    const rig = await ended('stop');
    const original = rig.disk.readWhole(segmentFile(10));
    rig.overwrite(segmentFile(10), 3 * BATCH_BYTES + 100, [0x55]);
    await rig.start();
    await expect(rig.records()).rejects.toMatchObject({ code: ErrorCode.KAFKA_STORAGE_ERROR });
    expect(rig.damaged).toEqual([rig.log]);
    await rig.restart('stop');
    expect(rig.log.damage).toContain(`${segmentFile(10)} has a corrupt batch at byte 510`);

    await rig.end('stop');
    rig.overwrite(segmentFile(10), 0, original);
    await rig.start();
    expect(await rig.records()).toEqual(filled(0, 25));
  });

  test('a rebuild sets the files aside for good, and starts empty', async () => {
    const rig = await ended('stop');
    rig.disk.delete(segmentFile(10));
    await rig.start();
    expect(rig.manager.rebuild(rig.log)).toMatchObject({ logEndOffset: 0, damage: undefined });
    const [{ folder }] = rig.eventsOf('log-set-aside');
    rig.fill(2);
    await rig.pass(600_000);
    await rig.restart('kill');
    expect(await rig.records()).toEqual(filled(0, 2));
    expect(rig.files.sizeOf(`${folder}/00000000000000000020.log`)).toBe(5 * BATCH_BYTES);
  });
});

test('no flipped byte of a segment is ever served, apart from in a leader epoch, which no checksum covers', async () => {
  for (let position = 0; position < 3 * BATCH_BYTES; position++) {
    if (position % BATCH_BYTES >= 12 && position % BATCH_BYTES < 16) continue;
    const rig = await Rig.open('memory', { ...SMALL, 'segment.bytes': 3 * BATCH_BYTES });
    rig.fill(4);
    await rig.end('stop');
    rig.overwrite(segmentFile(0), position, [rig.disk.readNow(segmentFile(0), position, 1)[0] ^ 1]);
    await rig.start();
    await expect(rig.records(), `byte ${position}`).rejects.toMatchObject({
      code: ErrorCode.KAFKA_STORAGE_ERROR,
    });
    expect(rig.disk.sizeOf(segmentFile(0))).toBe(3 * BATCH_BYTES);
  }
});
