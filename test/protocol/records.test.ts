import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ErrorCode, errorName, KafkaError } from '../../src/main/protocol/errors.ts';
import * as batches from '../../src/main/protocol/records/batch.ts';
import { BatchBuilder, buildBatch } from '../../src/main/protocol/records/builder.ts';
import { buildMarker, readMarker } from '../../src/main/protocol/records/marker.ts';
import { readRecords } from '../../src/main/protocol/records/reader.ts';
import { validateBatch } from '../../src/main/protocol/records/validate.ts';
import { buffers, damaged, SEED, thrownBy } from './arbitraries.ts';
import { fuzz } from '../fuzz/support.ts';

const { CODECS, Position, seal } = batches;
const NOW_MS = 1_700_000_000_000;
const record = (changes) => ({
  key: Buffer.from('k'),
  value: Buffer.from('v'),
  timestampMs: NOW_MS,
  ...changes,
});

const field = fc.option(buffers(300));
const records = fc.array(
  fc.record({
    key: field,
    value: field,
    headers: fc.array(fc.record({ key: fc.string({ unit: 'grapheme' }), value: field }), { maxLength: 3 }),
    timestampMs: fc.integer({ min: -1, max: 2 ** 50 }),
  }),
  { minLength: 1 },
);

describe('a batch', () => {
  test.each(CODECS)('gives back the records that it was built from, under %s', (codec) => {
    const property = fc.property(records, (written) => {
      const batch = buildBatch(written, { codec, baseOffset: 2 ** 40 });
      expect(batches.hasValidCrc(batch)).toBe(true);
      expect(readRecords(batch)).toEqual(
        written.map((each, index) => ({ ...each, offset: 2 ** 40 + index })),
      );
    });
    fc.assert(property, { seed: SEED, numRuns: 40 });
  });

  test('knows its size before each record is added', () => {
    const property = fc.property(records, (written) => {
      const builder = new BatchBuilder();
      for (const each of written) {
        const expectedBytes = builder.sizeWith(each);
        builder.add(each);
        expect([builder.sizeBytes, builder.build().length]).toEqual([expectedBytes, expectedBytes]);
      }
    });
    fc.assert(property, { seed: SEED, numRuns: 40 });
  });

  test('keeps its CRC when stamped, and is not touched by a later build', () => {
    const builder = new BatchBuilder();
    builder.add(record());
    const first = builder.build();
    batches.stamp(first, 500, 3);
    builder.build({ producerId: 9, baseSequence: 0 });
    const { baseOffsetOf, leaderEpochOf, producerIdOf, hasValidCrc } = batches;
    expect([baseOffsetOf, leaderEpochOf, producerIdOf, hasValidCrc].map((of) => of(first))).toEqual([
      500,
      3,
      -1,
      true,
    ]);
  });

  test('keeps its offsets and timestamps when cleaned, beside a delete horizon', () => {
    const builder = new BatchBuilder({ baseOffset: 10, lastOffsetDelta: 9, deleteHorizonMs: NOW_MS + 500 });
    builder.add(record(), 4);
    const batch = builder.build();
    expect(readRecords(batch)).toMatchObject([{ offset: 14, timestampMs: NOW_MS }]);
    expect([batches.lastOffsetOf(batch), batches.deleteHorizonOf(batch)]).toEqual([19, NOW_MS + 500]);
  });

  test('has sequences that wrap to 0', () => {
    const batch = buildBatch([record(), record(), record()], { producerId: 1, baseSequence: 0x7fffffff });
    expect(batches.lastSequenceOf(batch)).toBe(1);
  });

  test('that is cut short at the end of a fetch is left out', () => {
    const whole = [buildBatch([record()]), buildBatch([record(), record()])];
    for (const length of [0, 11, 61, whole[1].length - 1]) {
      expect(batches.splitBatches(Buffer.concat([...whole, whole[1].subarray(0, length)]))).toEqual(whole);
    }
  });

  test.each([true, false])('that ends a transaction says whether it committed: %s', (committed) => {
    const marker = buildMarker({
      committed,
      coordinatorEpoch: 4,
      producerId: 1,
      producerEpoch: 0,
      timestampMs: 1,
    });
    expect(batches.isControl(marker) && batches.isTransactional(marker)).toBe(true);
    expect(readMarker(marker)).toEqual({ committed, coordinatorEpoch: 4 });
  });
});

describe('a produced batch', () => {
  const SETTINGS = {
    'cleanup.policy': ['delete'],
    'compression.type': 'producer',
    'max.message.bytes': 1000,
    'message.timestamp.type': 'CreateTime',
    'message.timestamp.before.max.ms': 5000,
    'message.timestamp.after.max.ms': 1000,
  };
  const validate = (batch, settings) => validateBatch(batch, { ...SETTINGS, ...settings }, NOW_MS);
  const two = (options) => buildBatch([record(), record()], options);
  const patched = (at, byte, batch = two()) => batch.fill(byte, at, at + 1);
  const declaring = (count) =>
    seal(patched(Position.recordCount + 3, count, two({ lastOffsetDelta: count - 1 })));
  const large = (codec) => buildBatch([record({ value: Buffer.alloc(1000) })], { codec });

  test.each(CODECS)('that is sound is stored as it came, under %s', (codec) => {
    const batch = two({ codec });
    expect(validate(batch)).toBe(batch);
    expect(batch).toEqual(two({ codec }));
  });

  test.each([
    ['is empty', 'INVALID_RECORD', Buffer.alloc(0)],
    ['is cut short', 'INVALID_RECORD', two().subarray(0, 70)],
    ['is followed by another', 'INVALID_RECORD', Buffer.concat([two(), two()])],
    ['has an old magic', 'INVALID_RECORD', patched(Position.magic, 1)],
    ['has a base offset', 'INVALID_RECORD', two({ baseOffset: 1 })],
    ['has no records', 'INVALID_RECORD', buildBatch([])],
    ['spans more offsets than records', 'INVALID_RECORD', two({ lastOffsetDelta: 2 })],
    ['holds fewer records than it declares', 'INVALID_RECORD', declaring(3)],
    ['holds more records than it declares', 'INVALID_RECORD', declaring(1)],
    ['has offsets out of order', 'INVALID_RECORD', seal(patched(64, 2))],
    ['is a control batch', 'INVALID_RECORD', two({ control: true })],
    ['has a producer id and no sequence', 'INVALID_RECORD', two({ producerId: 1 })],
    ['names an unknown codec', 'INVALID_RECORD', seal(patched(Position.attributes + 1, 7))],
    ['fails its CRC', 'CORRUPT_MESSAGE', patched(66, 0)],
    ['is too large', 'MESSAGE_TOO_LARGE', large('none')],
    ['is too old', 'INVALID_TIMESTAMP', buildBatch([record({ timestampMs: NOW_MS - 5001 })])],
    ['is too far ahead', 'INVALID_TIMESTAMP', buildBatch([record({ timestampMs: NOW_MS + 1001 })])],
  ])('that %s gets %s', (_name, error, batch) => {
    expect(errorName(thrownBy(() => validate(batch))?.code)).toBe(error);
  });

  test('may have timestamps at the bounds, or none', () => {
    const batch = buildBatch(
      [NOW_MS - 5000, NOW_MS + 1000, -1].map((timestampMs) => record({ timestampMs })),
    );
    expect(validate(batch)).toBe(batch);
  });

  test('needs keys on a compacted topic, and the refusal lists the records without', () => {
    const batch = buildBatch([record(), record({ key: null }), record({ key: Buffer.alloc(0) })]);
    const error = thrownBy(() => validate(batch, { 'cleanup.policy': ['compact', 'delete'] }));
    expect(error).toMatchObject({ code: ErrorCode.INVALID_RECORD, recordErrors: [{ batchIndex: 1 }] });
  });

  test("that claims the broker's time has the claim cleared, or is refused under LogAppendTime", () => {
    expect(validate(two({ logAppendTime: true }))).toEqual(two());
    const error = thrownBy(() =>
      validate(two({ logAppendTime: true }), { 'message.timestamp.type': 'LogAppendTime' }),
    );
    expect(error.code).toBe(ErrorCode.INVALID_TIMESTAMP);
  });

  test('has its largest timestamp worked out again', () => {
    expect(validate(two({ maxTimestampMs: -1 }))).toEqual(two());
  });

  test("takes the broker's time under LogAppendTime, however old it is", () => {
    const stored = validate(buildBatch([record({ timestampMs: 5 })]), {
      'message.timestamp.type': 'LogAppendTime',
    });
    expect(batches.hasValidCrc(stored)).toBe(true);
    expect(readRecords(stored)).toMatchObject([{ timestampMs: NOW_MS }]);
  });

  test.each(CODECS)("is stored in the topic's codec, %s, with its producer's fields", (codec) => {
    const producer = { producerId: 8, producerEpoch: 1, baseSequence: 20, transactional: true };
    const settings = { 'compression.type': codec === 'none' ? 'uncompressed' : codec };
    expect(validate(two({ ...producer, codec: 'gzip' }), settings)).toEqual(two({ ...producer, codec }));
  });

  test('must fit max.message.bytes once recompressed, too', () => {
    const error = thrownBy(() => validate(large('lz4'), { 'compression.type': 'uncompressed' }));
    expect(error.code).toBe(ErrorCode.MESSAGE_TOO_LARGE);
  });

  test.each(CODECS)('that is damaged under a valid CRC is refused or still readable, under %s', (codec) => {
    const sound = buildBatch([record({ headers: [{ key: 'h', value: null }] }), record(), record()], {
      codec,
    });
    const property = fc.property(damaged(sound), (batch) => {
      if (batch.length >= batches.BATCH_HEADER_BYTES) seal(batch);
      const error = thrownBy(() => validate(batch));
      if (error) expect(error).toBeInstanceOf(KafkaError);
      else expect(readRecords(batch)).toHaveLength(3);
    });
    fc.assert(property, fuzz(400));
  });
});
