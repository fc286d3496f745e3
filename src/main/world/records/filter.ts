import type { RecordFilter } from '../../../shared/records.ts';
import { isInternalTopic } from '../../cluster/metadata/internal-topics.ts';
import { decoded } from './decoded.ts';
import type { StoredRecord } from './source.ts';

/** Tells which of a topic's records pass a filter. Those of an internal topic are judged as they are shown. */
export class Matcher {
  readonly #topic: string;
  readonly #fields: ReadonlySet<string>;
  readonly #anywhere: RegExp;
  readonly #field: RegExp;
  /** ASCII is found in any bytes without decoding them, which is several times quicker. */
  readonly #encoding: 'latin1' | 'utf8';

  constructor(topic: string, { text, fields, matchCase, whole }: RecordFilter) {
    const literal = RegExp.escape(text);
    const flags = matchCase ? '' : 'i';
    this.#topic = topic;
    this.#fields = new Set(fields);
    this.#anywhere = new RegExp(literal, flags);
    this.#field = whole ? new RegExp(`^${literal}$`, flags) : this.#anywhere;
    this.#encoding = Buffer.byteLength(text) === text.length ? 'latin1' : 'utf8';
  }

  /** False if none of a batch's uncompressed records can match, which saves taking them apart. */
  mayMatch(records: Buffer): boolean {
    return isInternalTopic(this.#topic) || this.#anywhere.test(records.toString(this.#encoding));
  }

  matches(record: StoredRecord): boolean {
    const { key, value } = decoded(this.#topic, record) ?? record;
    return (
      (this.#fields.has('key') && this.#holds(key)) ||
      (this.#fields.has('value') && this.#holds(value)) ||
      (this.#fields.has('headers') &&
        record.headers.some((header) => this.#field.test(header.key) || this.#holds(header.value)))
    );
  }

  #holds(bytes: Buffer | null): boolean {
    return bytes !== null && this.#field.test(bytes.toString(this.#encoding));
  }
}
