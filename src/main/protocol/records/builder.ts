import { ByteWriter, varlongSize } from '../bytes/byte-writer.ts';
import { writeInt64 } from '../bytes/int64.ts';
import {
  Attribute,
  BATCH_HEADER_BYTES,
  CODECS,
  MAGIC,
  NO_PRODUCER_ID,
  NO_TIMESTAMP,
  Position,
  seal,
  stamp,
  type Codec,
} from './batch.ts';
import { compress } from './compression.ts';
import type { NewRecord, RecordHeader } from './record.ts';

export interface BatchOptions {
  readonly codec?: Codec;
  readonly producerId?: number;
  readonly producerEpoch?: number;
  readonly baseSequence?: number;
  readonly transactional?: boolean;
  readonly control?: boolean;
  readonly baseOffset?: number;
  readonly leaderEpoch?: number;
  /** By default that of the last record. A cleaned batch keeps its original one. */
  readonly lastOffsetDelta?: number;
  /** By default the largest among the records. */
  readonly maxTimestampMs?: number;
  /** Makes `maxTimestampMs` the timestamp of every record. */
  readonly logAppendTime?: boolean;
  readonly deleteHorizonMs?: number;
}

const NO_HEADERS: readonly RecordHeader[] = [];

/** Gathers records into one batch. */
export class BatchBuilder {
  readonly #options: BatchOptions;
  readonly #records = new ByteWriter();
  #count = 0;
  #lastOffsetDelta = -1;
  #baseTimestampMs: number | undefined;
  #maxTimestampMs = NO_TIMESTAMP;

  constructor(options: BatchOptions = {}) {
    this.#options = options;
    this.#baseTimestampMs = options.deleteHorizonMs;
  }

  get count(): number {
    return this.#count;
  }

  /** Before compression, header included. */
  get sizeBytes(): number {
    return BATCH_HEADER_BYTES + this.#records.length;
  }

  /** What `sizeBytes` would be with this record added. */
  sizeWith(record: NewRecord): number {
    const size = this.#bodySize(record, this.#lastOffsetDelta + 1);
    return this.sizeBytes + varlongSize(size) + size;
  }

  /** Copies the record's bytes. Only the cleaner leaves gaps between offsets. */
  add(record: NewRecord, offsetDelta = this.#lastOffsetDelta + 1): void {
    const { key, value, timestampMs, headers = NO_HEADERS } = record;
    const out = this.#records;
    this.#begin(this.#bodySize(record, offsetDelta), timestampMs, offsetDelta);
    writeField(out, key);
    writeField(out, value);
    out.varlong(headers.length);
    for (const header of headers) {
      writeField(out, Buffer.from(header.key));
      writeField(out, header.value);
    }
  }

  /** Adds a record of another batch, whose key, value and headers stay as they were encoded there. */
  addEncoded(contents: Buffer, timestampMs: number): void {
    const offsetDelta = this.#lastOffsetDelta + 1;
    this.#begin(this.#leadSize(timestampMs, offsetDelta) + contents.length, timestampMs, offsetDelta);
    this.#records.copy(contents);
  }

  /** Returns new bytes each time. A broker stamps and keeps what it is sent, so a retry must build again. */
  build(overrides?: Omit<BatchOptions, 'deleteHorizonMs'>): Buffer {
    const options = { ...this.#options, ...overrides };
    const codec = options.codec ?? 'none';
    const records = compress(codec, this.#records.toBuffer());
    const attributes =
      CODECS.indexOf(codec) |
      (options.logAppendTime ? Attribute.logAppendTime : 0) |
      (options.transactional ? Attribute.transactional : 0) |
      (options.control ? Attribute.control : 0) |
      (options.deleteHorizonMs === undefined ? 0 : Attribute.deleteHorizon);

    const batch = Buffer.allocUnsafe(BATCH_HEADER_BYTES + records.length);
    stamp(batch, options.baseOffset ?? 0, options.leaderEpoch ?? -1);
    batch.writeInt8(MAGIC, Position.magic);
    batch.writeInt16BE(attributes, Position.attributes);
    batch.writeInt32BE(options.lastOffsetDelta ?? this.#lastOffsetDelta, Position.lastOffsetDelta);
    writeInt64(batch, this.#baseTimestampMs ?? NO_TIMESTAMP, Position.baseTimestamp);
    writeInt64(batch, options.maxTimestampMs ?? this.#maxTimestampMs, Position.maxTimestamp);
    writeInt64(batch, options.producerId ?? NO_PRODUCER_ID, Position.producerId);
    batch.writeInt16BE(options.producerEpoch ?? -1, Position.producerEpoch);
    batch.writeInt32BE(options.baseSequence ?? -1, Position.baseSequence);
    batch.writeInt32BE(this.#count, Position.recordCount);
    batch.set(records, BATCH_HEADER_BYTES);
    return seal(batch);
  }

  #begin(bodySize: number, timestampMs: number, offsetDelta: number): void {
    const out = this.#records;
    this.#baseTimestampMs ??= timestampMs;
    out.varlong(bodySize);
    out.int8(0);
    out.varlong(timestampMs - this.#baseTimestampMs);
    out.varlong(offsetDelta);
    this.#count++;
    this.#lastOffsetDelta = offsetDelta;
    this.#maxTimestampMs = Math.max(this.#maxTimestampMs, timestampMs);
  }

  #leadSize(timestampMs: number, offsetDelta: number): number {
    return 1 + varlongSize(timestampMs - (this.#baseTimestampMs ?? timestampMs)) + varlongSize(offsetDelta);
  }

  #bodySize({ key, value, timestampMs, headers = NO_HEADERS }: NewRecord, offsetDelta: number): number {
    let size = this.#leadSize(timestampMs, offsetDelta);
    size += fieldSize(key?.length) + fieldSize(value?.length) + varlongSize(headers.length);
    for (const header of headers)
      size += fieldSize(Buffer.byteLength(header.key)) + fieldSize(header.value?.length);
    return size;
  }
}

function fieldSize(length = 0): number {
  return varlongSize(length) + length;
}

function writeField(out: ByteWriter, bytes: Buffer | null): void {
  out.varlong(bytes ? bytes.length : -1);
  if (bytes) out.copy(bytes);
}

export function buildBatch(records: readonly NewRecord[], options?: BatchOptions): Buffer {
  const builder = new BatchBuilder(options);
  for (const record of records) builder.add(record);
  return builder.build();
}
