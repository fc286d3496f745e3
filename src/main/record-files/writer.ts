import { isUtf8 } from 'node:buffer';
import type { ExportFormat } from '../../shared/api/record-files.ts';
import type { LogRecord } from '../protocol/records/record.ts';
import { ROUNDED_NUMBER } from './csv.ts';

export interface Writer {
  readonly heading: string;
  line(partition: number, record: LogRecord): string;
}

/** `encodingName` is the member that says so, where the bytes are not text. */
function member(name: string, encodingName: string, bytes: Buffer | null): string {
  if (bytes === null) return `"${name}":null`;
  if (isUtf8(bytes)) return `"${name}":${JSON.stringify(bytes.toString())}`;
  return `"${name}":"${bytes.toString('base64')}","${encodingName}":"base64"`;
}

function headerList(headers: LogRecord['headers']): string {
  const items = headers.map(
    ({ key, value }) => `{"key":${JSON.stringify(key)},${member('value', 'encoding', value)}}`,
  );
  return `[${items.join(',')}]`;
}

const JSON_LINES: Writer = {
  heading: '',
  line: (partition, { offset, timestampMs, key, value, headers }) =>
    `{${member('key', 'keyEncoding', key)},${member('value', 'valueEncoding', value)},"headers":${headerList(headers)},"partition":${partition},"offset":${offset},"timestamp":${timestampMs}}\n`,
};

const SIGN = '[=+\\-@＝＋－＠]';
/** A spreadsheet that splits at semicolons also begins a cell after one, or after a line break. */
const FORMULA = new RegExp(`(?:^|[;\\n])(?:[^\\S\\n]|")*${SIGN}`);
const SEMICOLON_BEFORE_SIGN = new RegExp(`;(?=[\\s"\\\\]*${SIGN})`, 'g');
/** No cell carries these back unchanged. */
const CONTROL = /[^\P{Cc}\n]/u;
const LAST_DATE_MS = Date.UTC(9999, 11, 31);

const quote = (text: string): string =>
  /[",;|\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
const jsonCell = (json: string): string => quote(json.replace(SEMICOLON_BEFORE_SIGN, '\\u003b'));

/** A cell and its encoding. What could run, or be read back as something else, is written as a JSON string. */
function cellOf(bytes: Buffer | null, blank: '' | null): [cell: string, encoding: string] {
  // Not base64, which can begin with a plus sign.
  if (bytes && !isUtf8(bytes)) return [`0x${bytes.toString('hex')}`, 'hex'];
  const text = bytes?.toString() ?? null;
  if (text === blank) return ['', ''];
  const isPlain = text && !FORMULA.test(text) && !CONTROL.test(text) && !ROUNDED_NUMBER.test(text);
  return isPlain ? [quote(text), ''] : [jsonCell(JSON.stringify(text)), 'json'];
}

const CSV: Writer = {
  heading: 'key,value,headers,partition,offset,timestamp,keyEncoding,valueEncoding\n',
  line(partition, { offset, timestampMs, key, value, headers }) {
    const [keyCell, keyEncoding] = cellOf(key, null);
    const [valueCell, valueEncoding] = cellOf(value, '');
    const headersCell = headers.length > 0 ? jsonCell(headerList(headers)) : '';
    // A spreadsheet would round thirteen digits.
    const time =
      timestampMs < 0 ? '' : timestampMs > LAST_DATE_MS ? timestampMs : new Date(timestampMs).toJSON();
    return `${keyCell},${valueCell},${headersCell},${partition},${offset},${time},${keyEncoding},${valueEncoding}\n`;
  },
};

export const WRITERS: Record<ExportFormat, Writer> = { jsonl: JSON_LINES, csv: CSV };
