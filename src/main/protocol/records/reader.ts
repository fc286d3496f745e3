import { ByteReader, MalformedError } from '../bytes/byte-reader.ts';
import { saturate } from '../bytes/int64.ts';
import {
  BATCH_HEADER_BYTES,
  baseOffsetOf,
  baseTimestampOf,
  codecOf,
  isLogAppendTime,
  maxTimestampOf,
  recordCountOf,
  sizeOf,
} from './batch.ts';
import { decompress } from './compression.ts';
import type { LogRecord, RecordHeader } from './record.ts';

/** Walks the records of one batch and checks their structure, with no allocation for each. */
export class RecordCursor {
  offset = -1;
  timestampMs = -1;
  readonly #input: ByteReader;
  readonly #baseOffset: number;
  readonly #baseTimestampMs: number;
  readonly #logAppendTimeMs: number | undefined;
  #unread: number;
  #keyAt = 0;
  #hasKey = false;

  /** With `borrow`, it is good only until another batch is inflated. */
  constructor(bytes: Buffer, { borrow = false } = {}) {
    const codec = codecOf(bytes);
    if (!codec) throw new MalformedError('The batch names an unknown compression codec.');
    this.#input = new ByteReader(
      decompress(codec, bytes.subarray(BATCH_HEADER_BYTES, sizeOf(bytes)), undefined, borrow),
    );
    this.#baseOffset = baseOffsetOf(bytes);
    this.#baseTimestampMs = baseTimestampOf(bytes);
    this.#logAppendTimeMs = isLogAppendTime(bytes) ? maxTimestampOf(bytes) : undefined;
    this.#unread = recordCountOf(bytes);
  }

  /** All of the batch's records, uncompressed. */
  get inflated(): Buffer {
    return this.#input.bytes;
  }

  get hasKey(): boolean {
    return this.#hasKey;
  }

  /** Moves to the next record, if there is one. */
  next(): boolean {
    const input = this.#input;
    if (this.#unread <= 0) {
      if (input.remaining > 0) throw new MalformedError('The batch holds more records than it declares.');
      return false;
    }
    this.#unread--;
    const end = input.varint() + input.position;
    input.uint8();
    const timestampDelta = input.varlong();
    this.timestampMs = this.#logAppendTimeMs ?? saturate(this.#baseTimestampMs + timestampDelta);
    this.offset = this.#baseOffset + input.varint();
    this.#keyAt = input.position;
    this.#hasKey = skipField(input);
    skipField(input);
    const headerCount = input.varint();
    if (headerCount < 0) throw new MalformedError('A record has a negative number of headers.');
    for (let index = 0; index < headerCount; index++) {
      input.skip(input.varint());
      skipField(input);
    }
    if (input.position !== end) throw new MalformedError('A record is not of the length that it declares.');
    return true;
  }

  /** The current record's key, value and headers as they are encoded, straight after `next`. */
  contents(): Buffer {
    return this.#input.bytes.subarray(this.#keyAt, this.#input.position);
  }

  /** The current record. Its buffers are views of the batch. */
  record(): LogRecord {
    const input = this.#input;
    input.position = this.#keyAt;
    const key = readField(input);
    const value = readField(input);
    const headers: RecordHeader[] = [];
    for (let unread = input.varint(); unread > 0; unread--) {
      headers.push({ key: input.text(input.varint()), value: readField(input) });
    }
    return { key, value, headers, timestampMs: this.timestampMs, offset: this.offset };
  }
}

/** Returns false for a null. */
function skipField(input: ByteReader): boolean {
  const length = input.varint();
  if (length > 0) input.skip(length);
  return length >= 0;
}

function readField(input: ByteReader): Buffer | null {
  const length = input.varint();
  return length < 0 ? null : input.view(length);
}

export function readRecords(bytes: Buffer): LogRecord[] {
  const records: LogRecord[] = [];
  for (const cursor = new RecordCursor(bytes); cursor.next();) records.push(cursor.record());
  return records;
}
