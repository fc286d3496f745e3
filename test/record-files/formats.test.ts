import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { toBytes } from '../../src/main/client/producer/serialize.ts';
import { WRITERS } from '../../src/main/record-files/writer.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { pairsIn, read } from './support.ts';

const CSV = 'key,value\n013800138000,"tea, ""green"""\n,two\nlines,"a\nb"\n';
const PAIRS = [
  ['013800138000', 'tea, "green"'],
  [null, 'two'],
  ['lines', 'a\nb'],
];
const withDelimiter = (delimiter: string) => Papa.unparse(Papa.parse(CSV).data, { delimiter });

test.each(
  Object.entries({
    clean: CSV,
    'with a byte-order mark': `\uFEFF${CSV}`,
    'with CRLF': CSV.replaceAll('\n', '\r\n'),
    'with CR alone': CSV.replaceAll('\n', '\r'),
    'without its last line break': CSV.trimEnd(),
    'with semicolons': withDelimiter(';'),
    'with tabs': withDelimiter('\t'),
    'with a space after each comma': withDelimiter(', '),
    'with a space before each bare cell': CSV.replace(',value', ', value').replace(',two', ', two'),
    'with other case and spaces in its header': CSV.replace('key,value', ' KEY , Value '),
    'with blank rows': `\n${CSV.replace('\n,two', '\n\n,\n  \n,two')}\n,\n`,
    'with a title': `Calls of "March", by value\n\n${CSV}`,
    'with a title that names a column': `Report,value\n${CSV}`,
    "with Excel's sep line": `sep=;\n${withDelimiter(';')}`,
    'with an empty last column': 'key,value,\n013800138000,"tea, ""green""",\n,two,\nlines,"a\nb",\n',
  }),
)('a CSV %s gives the same records', async (_, text) => {
  expect(await pairsIn('calls.csv', text)).toEqual(PAIRS);
});

test('a blank value is empty and no tombstone, and spaces in a cell stay', async () => {
  expect(await pairsIn('a.csv', 'value,key\n,k\n v , k\n')).toEqual([
    ['k', ''],
    [' k', ' v '],
  ]);
});

test('hand-written JSON is sent as it was written', async () => {
  const text = String.raw`{"key": 007, "value": {"id": 9007199254740993, "s": "}\",", "p": [1.50]}, "headers": {"b": 1.0, "2": null, "b": "x"}}
    {"Key": 13800138000123456789, " VALUE": 1e3, "headers": [["a", "1"], {"key": "a", "value": 2}], "timestamp": "2025-03-01 22:30+08:00"}

    {"value": null, "partition": "1", "timestamp": 1740839400000}`;
  const header = (key, value) => ({ key, value });
  expect(await read('a.jsonl', `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toMatchObject([
    {
      key: '007',
      value: String.raw`{"id": 9007199254740993, "s": "}\",", "p": [1.50]}`,
      headers: [header('b', '1.0'), header('2', null), header('b', 'x')],
    },
    {
      key: '13800138000123456789',
      value: '1e3',
      headers: [header('a', '1'), header('a', '2')],
      timestampMs: 1740839400000,
    },
    { line: 4, key: null, value: null, partition: 1, timestampMs: 1740839400000 },
  ]);
});

test('an object with millions of escapes in it is a value like any other', async () => {
  const value = ['\n'.repeat(5_000_000)];
  expect((await read('a.jsonl', JSON.stringify({ value })))[0].value).toHaveLength(10_000_004);
});

test('a file with no telling name is read by what it holds, unless a format is given', async () => {
  expect(await pairsIn('out', '{"key":"k","value":"v"}')).toEqual([['k', 'v']]);
  expect(await pairsIn('out.txt', 'key\tvalue\nk\tv')).toEqual([['k', 'v']]);
  expect(await pairsIn('out.txt', '\uFEFF{"sensor":1,"value":2}\r\n\r\n a,b \r\n')).toEqual([
    [null, '{"sensor":1,"value":2}'],
    [null, ' a,b '],
  ]);
  expect(await pairsIn('a.csv', 'key,value', { format: 'lines' })).toEqual([[null, 'key,value']]);
});

test.each([
  ['a.csv', 'a,b\n1,2', /^Line 1: No header names a column "value"/],
  ['a.csv', 'Title\nkye,value\n1,2', /^Line 2: "kye" is none of key/],
  ['a.csv', 'key,value,Value\n1,2,3', /^Line 1: There is more than one value/],
  ['a.csv', ',value\n0,a', /^Line 2: Column 1 has no name/],
  ['a.csv', 'key,value\nk,"a\nb"\nk,a,b', /^Line 4: The header has 2 cells, and this row has 3/],
  ['a.csv', 'key,value\nk,v\nTotal,', /^Line 3: This row looks like a sum/],
  ['a.csv', 'key,value\nTotal', /^Line 2: The header has 2 cells, and this row has 1/],
  ['a.csv', 'key,value\nk,v\nk,"open\nk,v\n', /^Line 3: A quoted cell does not end/],
  ['a.csv', 'key,value\nk,v\nk,"a"b"\nk,v\n', /^Line 3: A quoted cell does not end/],
  ['a.csv', 'key,value\nk,v\nkey,value', /^Line 3: This row looks like the header again/],
  [
    'a.csv',
    'key,value\n1.38E+10,v',
    /^Line 2: The key "1.38E\+10" is a number that a spreadsheet has rounded/,
  ],
  ['a.csv', 'value,partition\nv,1.5', /^Line 2: The partition "1.5" is not a whole number/],
  ['a.jsonl', '{"value": "v", "headers": {"\\ud800": "a"}}', /^Line 1: .* holds half of a character/],
  ['a.jsonl', '{"value": "v", "headers": [["\\ud800", "a"]]}', /^Line 1: .* holds half of a character/],
  ['a.jsonl', '{"value": "v", "headers": [{"key": "\\ud800", "value": "a"}]}', /^Line 1: .* holds half of/],
  ['a.csv', 'value,headers\nv,a=b', /^Line 2: Write headers in JSON/],
  ...['01/02/2025', '2025-03-01 14:30', '2025-02-30T00:00Z', '1740839400', '45717', '1.74084E+12'].map(
    (time) => ['a.csv', `value,timestamp\nv,${time}`, /^Line 2: The timestamp .* is not one certain time/],
  ),
  ['a.csv', Buffer.from('value\nok\ncaf\xe9\n', 'latin1'), /^Line 3: This is not UTF-8/],
  ['a.txt', Buffer.from('one\ntwo', 'utf16le'), /^Line 1: This is not UTF-8/],
  ['a.jsonl', '{"value":"a"}\n{"value":"b', /^Line 2: This is not a whole JSON object/],
  ['a.json', '[{"value":"a"}]', /^Line 1: This is not a whole JSON object/],
  ['a.jsonl', '{"order":1}', /^Line 1: The field "value" is missing/],
  ['a.jsonl', '{"value":"a","note":1}', /^Line 1: "note" is none of key/],
  ['a.jsonl', '{"value":"a!","valueEncoding":"base64"}', /^Line 1: "a!" is not base64/],
  ['a.jsonl', String.raw`{"value":"\ud800"}`, /^Line 1: .* holds half of a character/],
])('%s with %j is refused by line and cause', async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

test('unknown columns and timestamps are left out on request', async () => {
  const options = { ignoreUnknown: true, ignoreTimestamps: true };
  expect(await pairsIn('a.csv', ',note,value,timestamp\n0,n,v,1/2/25', options)).toEqual([[null, 'v']]);
});

test('lines are counted through cells and characters that straddle the chunks of a large file', async () => {
  const rows = '键,"值\r\n值值"\r\n'.repeat(60_000);
  expect(new Set((await pairsIn('a.csv', `key,value\r\n${rows}`)).map(String))).toEqual(
    new Set(['键,值\n值值']),
  );
  await expect(read('a.csv', `key,value\r\n${rows}a,b,c`)).rejects.toThrow(/^Line 120002:/);
});

const PIECES = [...'=+-@\t\r\n\0 ,;|"\'\\a1＝值\uFEFF\u2028', 'null', '1.38E+10', 'key', '😀', '\r\n'];

function oddRecords() {
  const random = new Random('record files');
  const some = (make) => Array.from({ length: random.below(5) }, make);
  const text = () => some(() => random.pick(PIECES)).join('');
  const payload = () =>
    random.pick([null, Buffer.from(some(() => random.below(256))), ...Array(4).fill(Buffer.from(text()))]);
  return Array.from({ length: 4000 }, (_, offset) => ({
    offset,
    key: payload(),
    value: payload(),
    headers: some(() => ({ key: text(), value: payload() })),
    timestampMs: random.pick([0, 45717, 1740839400, 1740839400123, 2 ** 52]),
  }));
}

const written = (format, records) =>
  WRITERS[format].heading + records.map((record) => WRITERS[format].line(2, record)).join('');

test.each(['jsonl', 'csv'])('whatever is written as %s is read back byte for byte', async (format) => {
  const records = oddRecords();
  const hex = (payload) => toBytes(payload)?.toString('hex');
  const essence = ({ key, value, headers = [], timestampMs, partition = 2 }) =>
    JSON.stringify([
      hex(key),
      hex(value),
      headers.map((each) => [each.key, hex(each.value)]),
      timestampMs,
      partition,
    ]);
  expect((await read(`a.${format}`, written(format, records))).map(essence)).toEqual(records.map(essence));
});

test.each([',', ';', '\t'])('no cell of an exported CSV is a formula, split at %j', (delimiter) => {
  const text = written('csv', oddRecords());
  const parsed = Papa.parse(text, { delimiter, newline: '\n' }).data.flat();
  // A spreadsheet that splits at another sign than ours does not see our quotes as such.
  const split = delimiter === ',' ? [] : text.split(new RegExp(`[\\n${delimiter}]`));
  expect([...parsed, ...split].filter((cell) => /^([\t\r]|\s*[=+\-@＝])/.test(cell))).toEqual([]);
});
