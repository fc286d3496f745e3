import type { ImportOptions } from '../../shared/api/record-files.ts';
import { parseJson } from '../../shared/json.ts';
import { UserError } from '../../shared/user-error.ts';
import type { Payload } from '../client/producer/record.ts';
import { quoted, type FileHeader, type FileRecord } from './record.ts';

/** `offset` and `topic` say where a record was. An import has no use for them. */
const FIELDS = [
  'key',
  'value',
  'headers',
  'partition',
  'timestamp',
  'keyEncoding',
  'valueEncoding',
  'offset',
  'topic',
] as const;

export type Field = (typeof FIELDS)[number];

/** A record's fields as text, whichever format they came in. */
export type Fields = Partial<Record<Exclude<Field, 'headers'>, string | null>> & {
  headers?: readonly FileHeader[];
};

const BY_NAME = new Map(FIELDS.flatMap((field) => [field, field.toLowerCase()].map((name) => [name, field])));

/** Letter case, width and spaces make no difference. */
export function fieldNamed(name: string): Field | undefined {
  return (
    BY_NAME.get(name) ??
    BY_NAME.get(
      name
        .normalize('NFKC')
        .replace(/[\s_-]/g, '')
        .toLowerCase(),
    )
  );
}

/** It may be a misspelt `key`, and leaving it out would lose what it holds. */
export function unknownField(name: string): UserError {
  return new UserError(
    `${quoted(name)} is none of key, value, headers, partition and timestamp. Rename it, or leave unknown columns out (--ignore-unknown).`,
  );
}

export function recordOf(fields: Fields, line: number, options: ImportOptions): FileRecord {
  const { key = null, value = null, partition, timestamp } = fields;
  return {
    line,
    topic: options.topic,
    key: decoded(key, fields.keyEncoding),
    value: decoded(value, fields.valueEncoding),
    headers: fields.headers,
    partition: options.partitioner ? undefined : partitionOf(partition?.trim()),
    timestampMs: options.ignoreTimestamps ? undefined : timestampOf(timestamp?.trim(), !!fields.offset),
  };
}

/** JSON can spell half of a surrogate pair, which UTF-8 cannot. */
export function wellFormed(text: string): string {
  if (text.isWellFormed()) return text;
  throw new UserError(`${quoted(text)} holds half of a character.`);
}

export function decoded(text: string | null, encoding: string | null | undefined): Payload {
  if (text === null) return null;
  switch (encoding?.trim().toLowerCase() || 'utf8') {
    case 'utf8':
      return wellFormed(text);
    case 'base64': {
      const bytes = Buffer.from(text, 'base64');
      // The decoder skips whatever it does not understand.
      if (bytes.toString('base64') === text.padEnd(Math.ceil(text.length / 4) * 4, '=')) return bytes;
      throw new UserError(`${quoted(text)} is not base64.`);
    }
    case 'hex': {
      const digits = text.replace(/^0x/, '');
      const bytes = Buffer.from(digits, 'hex');
      if (bytes.length * 2 === digits.length) return bytes;
      throw new UserError(`${quoted(text)} is not hex.`);
    }
    case 'json': {
      const meant = parseJson(text);
      if (meant === null || typeof meant === 'string') return decoded(meant, undefined);
      throw new UserError(`${quoted(text)} has the encoding json, but is neither a JSON string nor null.`);
    }
    default:
      throw new UserError(`The encoding ${quoted(encoding ?? '')} is none of utf8, base64, hex and json.`);
  }
}

/** A table of numbers with gaps in it is often saved with `.0` after each. */
const WHOLE_NUMBER = /^\d+(\.0)?$/;
/** Kafka's own sign for no partition, and for no timestamp. */
const NONE = '-1';

function partitionOf(text: string | undefined): number | undefined {
  if (!text || text === NONE) return undefined;
  if (WHOLE_NUMBER.test(text)) return Number(text);
  throw new UserError(`The partition ${quoted(text)} is not a whole number.`);
}

/** Seconds, a spreadsheet's count of days, and a date without its dashes. As milliseconds, all are in 1970. */
const LOOKALIKE = /^(\d{10}|[45]\d{4}|20\d\d[01]\d[0-3]\d)(\.0)?$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)$/i;

/** A record with an offset was read from Kafka, so its number is milliseconds whatever it looks like. */
function timestampOf(text: string | undefined, isFromKafka: boolean): number | undefined {
  if (!text || text === NONE) return undefined;
  const isMs = WHOLE_NUMBER.test(text) && (isFromKafka || !LOOKALIKE.test(text));
  const ms = isMs ? Number(text) : isoTime(text);
  if (Number.isSafeInteger(ms) && ms >= 0) return ms;
  throw new UserError(
    `The timestamp ${quoted(text)} is not one certain time. Write milliseconds since 1970 or a time with its zone, as 2025-03-01T14:30:00Z, or use new timestamps (--ignore-timestamps).`,
  );
}

function isoTime(text: string): number {
  const [, day = '', time, zone = ''] = ISO_TIME.exec(text) ?? [];
  // The 30th of February would carry over into March.
  if (new Date(day).getUTCDate() !== Number(day.slice(-2))) return NaN;
  return Date.parse(`${day}T${time}${/^[+-]/.test(zone) ? zone : 'Z'}`);
}
