import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toBytes } from '../../src/main/client/producer/serialize.ts';
import { linesOf } from '../../src/main/record-files/text.ts';
import { WRITERS } from '../../src/main/record-files/writer.ts';
import { UserError } from '../../src/shared/user-error.ts';
import { read } from '../record-files/support.ts';
import { edited, editsOf, fuzz } from './support.ts';

/** What means something to one of the formats, or to a spreadsheet. */
const SIGNS = [
  ...'"\\,;|\t\n\r {}[]:=+-@0\0\u00a0\u2028\ufeff\ud800值',
  ...[
    '""',
    ', ',
    '\r\n',
    '\\u',
    '\\ud800',
    'null',
    '007',
    '1E+10',
    '1e999',
    '0x',
    'total',
    'sep=',
    '__proto__',
  ],
  ...['key', 'value', 'headers', 'partition', 'timestamp', 'valueEncoding', 'json', 'hex', 'base64'],
];
const pieces = fc.array(fc.constantFrom(...SIGNS), { maxLength: 5 });
const text = fc.oneof(
  pieces.map((list) => list.join('')),
  fc.string({ unit: 'binary' }),
);
const payload = fc.option(fc.oneof(text, fc.uint8Array()).map((given) => Buffer.from(given)));
const records = fc.array(
  fc.record({
    key: payload,
    value: payload,
    headers: fc.array(fc.record({ key: text.map((key) => key.toWellFormed()), value: payload }), {
      maxLength: 3,
    }),
    partition: fc.nat(),
    timestampMs: fc.oneof(fc.maxSafeNat(), fc.integer({ min: -1, max: 2 ** 42 })),
  }),
  { maxLength: 6 },
);

const fileOf = (format: string, list): string =>
  WRITERS[format].heading +
  list.map((record, offset) => WRITERS[format].line(record.partition, { ...record, offset })).join('');

const contentsOf = ({ key, value, headers = [], partition, timestampMs = -1 }) => ({
  ...{ key: toBytes(key), value: toBytes(value), partition, timestampMs },
  headers: headers.map((header) => ({ key: header.key, value: toBytes(header.value) })),
});

test.each(['jsonl', 'csv'])('an export as %s reads back as it was, whatever its line ends', (format) =>
  fc.assert(
    fc.asyncProperty(records, fc.constantFrom('\n', '\r\n'), async (list, lineEnd) => {
      const back = await read(`a.${format}`, fileOf(format, list).replaceAll('\n', lineEnd));
      expect(back.map(contentsOf)).toEqual(list.map(contentsOf));
    }),
    fuzz(300),
  ),
);

const SAMPLES = {
  'a.jsonl':
    '{"key": 007, "value": {"n": 1.50}, "headers": {"a": "b"}}\n{"value": "x", "headers": [["a", null]]}\n',
  'a.csv': 'Calls\nkey,value,headers,timestamp\na,"b,""c""\nd","{""a"":1}",2025-03-01T14:30:00Z\n,e,,\n',
  'a.txt': 'key, value, partition, valueEncoding\na, "00ff", 1, hex\nb, null, 2, json\n',
};

test.each(Object.keys(SAMPLES))('a mangled %s gives records that can be sent, or names a line', (name) =>
  fc.assert(
    fc.asyncProperty(editsOf(pieces), async (edits) => {
      const content = edited(SAMPLES[name], edits).join('');
      const lineCount = content.split(/\r\n?|\n/).length;
      const outcome = await read(name, content).catch((error) => error);
      if (!Array.isArray(outcome)) {
        if (!(outcome instanceof UserError)) throw outcome;
        return void expect(Number(/^Line (\d+): /.exec(outcome.message)[1])).toBeLessThanOrEqual(lineCount);
      }
      for (const { line, key, value, headers = [], partition = 0, timestampMs = 0 } of outcome) {
        const texts = [key, value, ...headers.flatMap((header) => [header.key, header.value])];
        expect(texts.filter((each) => typeof each === 'string' && !each.isWellFormed())).toEqual([]);
        expect([partition, timestampMs].every((each) => Number.isInteger(each) && each >= 0)).toBe(true);
        expect(line).toBeLessThanOrEqual(lineCount);
      }
    }),
    fuzz(300),
  ),
);

test('the lines of a file do not depend on where its chunks end', () => {
  const content = fc.array(fc.constantFrom(...'a值\r\n\ufeff')).map((list) => Buffer.from(list.join('')));
  async function textOf(bytes: Buffer, chunkBytes: number) {
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
    }
    return (await Array.fromAsync(linesOf(chunks()), ({ text }) => text)).join('').trimEnd();
  }
  return fc.assert(
    fc.asyncProperty(content, fc.integer({ min: 1, max: 9 }), async (bytes, chunkBytes) => {
      expect(await textOf(bytes, chunkBytes)).toBe(await textOf(bytes, Infinity));
    }),
    fuzz(300),
  );
});
