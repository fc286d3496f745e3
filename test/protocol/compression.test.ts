import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { compress, decompress } from '../../src/main/protocol/records/compression.ts';
import { buffers, SEED, thrownBy } from './arbitraries.ts';

const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');

/** Noise and repeats, short and long, so that every kind of token turns up. */
const inputs = fc
  .array(fc.tuple(buffers(400), fc.constantFrom(1, 2, 7, 300, 5000)), { maxLength: 12 })
  .map((runs) => Buffer.concat(runs.map(([bytes, times]) => Buffer.alloc(bytes.length * times, bytes))));

describe.each(['gzip', 'snappy', 'lz4', 'zstd'])('%s', (codec) => {
  test('inflates what it deflated', () => {
    const property = fc.property(inputs, (input) => decompress(codec, compress(codec, input)).equals(input));
    fc.assert(property, { seed: SEED, numRuns: 60 });
  });

  test('keeps each result whole while others are inflated, small or large', () => {
    const originals = [3000, 6_000_000, 3000].map((size, index) => Buffer.alloc(size, `record ${index}, `));
    const inflated = originals.map((bytes) => decompress(codec, compress(codec, bytes)));
    expect(inflated.map((bytes, index) => bytes.equals(originals[index]))).toEqual([true, true, true]);
  });

  test('inflates text of short runs at every distance, with a limit of exactly its length', () => {
    const texts = fc.string({
      unit: fc.constantFrom('a', 'b', 'abc', 'kafka ', 'partition '),
      minLength: 1,
      size: 'xlarge',
    });
    const roundTrip = (text) =>
      String(decompress(codec, compress(codec, Buffer.from(text)), text.length)) === text;
    fc.assert(fc.property(texts, roundTrip), { seed: SEED, numRuns: 100 });
  });

  test('inflates up to its limit and no further', () => {
    const compressed = compress(codec, Buffer.alloc(1_000_000));
    expect(decompress(codec, compressed, 1_000_000).length).toBe(1_000_000);
    expect(thrownBy(() => decompress(codec, compressed, 999_999))).toMatchObject({
      code: ErrorCode.MESSAGE_TOO_LARGE,
      message: 'The batch inflates to more than 999999 bytes.',
    });
  });

  test('refuses bytes of another format', () => {
    expect(thrownBy(() => decompress(codec, Buffer.from('plain words'))).code).toBe(ErrorCode.INVALID_RECORD);
  });
});

test('snappy is read bare, and in several xerial blocks', () => {
  const block = '06 04 6162 0102';
  expect(decompress('snappy', hex(block)).toString()).toBe('ababab');
  const framed = hex(`82534e4150505900 00000001 00000001 00000006 ${block} 00000006 ${block}`);
  expect(decompress('snappy', framed).toString()).toBe('abababababab');
});

test('a snappy block that claims 4 GB is refused for what it holds', () => {
  expect(() => decompress('snappy', hex('ffffffff0f 0061'))).toThrow(/not of its declared length/);
});

test('lz4 is read with a content size and checksums', () => {
  const frame = hex('04224d18 7c40 0200000000000000 00 02000080 6162 aaaaaaaa 00000000 bbbbbbbb');
  expect(decompress('lz4', frame).toString()).toBe('ab');
});

test('lz4 with linked blocks is refused, as Java could not read it', () => {
  expect(() => decompress('lz4', hex('04224d18 4040c0 02000080 6162 00000000'))).toThrow(/Linked blocks/);
});
