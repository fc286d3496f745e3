import { crc32c } from '@node-rs/crc32';
import { readInt64, writeInt64 } from '../bytes/int64.ts';

/** Where each field of a record batch's header lies (magic 2, KIP-98). Only what follows it is compressed. */
export const Position = {
  baseOffset: 0,
  length: 8,
  leaderEpoch: 12,
  magic: 16,
  crc: 17,
  attributes: 21,
  lastOffsetDelta: 23,
  baseTimestamp: 27,
  maxTimestamp: 35,
  producerId: 43,
  producerEpoch: 51,
  baseSequence: 53,
  recordCount: 57,
} as const;

export const Attribute = {
  codec: 0x07,
  logAppendTime: 0x08,
  transactional: 0x10,
  control: 0x20,
  deleteHorizon: 0x40,
} as const;

export const BATCH_HEADER_BYTES = 61;
/** The base offset and the length, which the length does not count. */
const LOG_OVERHEAD_BYTES = 12;
export const MAGIC = 2;
export const NO_PRODUCER_ID = -1;
export const NO_TIMESTAMP = -1;

/** In the order of their ids. */
export const CODECS = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;
export type Codec = (typeof CODECS)[number];

/** The bytes begin with a batch's header. */
type Accessor<T> = (bytes: Buffer) => T;

export const baseOffsetOf: Accessor<number> = (bytes) => readInt64(bytes, Position.baseOffset);
/** Of the whole batch, header included. */
export const sizeOf: Accessor<number> = (bytes) => LOG_OVERHEAD_BYTES + bytes.readInt32BE(Position.length);
export const leaderEpochOf: Accessor<number> = (bytes) => bytes.readInt32BE(Position.leaderEpoch);
export const magicOf: Accessor<number> = (bytes) => bytes.readInt8(Position.magic);
const crcOf: Accessor<number> = (bytes) => bytes.readUInt32BE(Position.crc);
export const attributesOf: Accessor<number> = (bytes) => bytes.readInt16BE(Position.attributes);
export const lastOffsetDeltaOf: Accessor<number> = (bytes) => bytes.readInt32BE(Position.lastOffsetDelta);
export const baseTimestampOf: Accessor<number> = (bytes) => readInt64(bytes, Position.baseTimestamp);
export const maxTimestampOf: Accessor<number> = (bytes) => readInt64(bytes, Position.maxTimestamp);
export const producerIdOf: Accessor<number> = (bytes) => readInt64(bytes, Position.producerId);
export const producerEpochOf: Accessor<number> = (bytes) => bytes.readInt16BE(Position.producerEpoch);
export const baseSequenceOf: Accessor<number> = (bytes) => bytes.readInt32BE(Position.baseSequence);
export const recordCountOf: Accessor<number> = (bytes) => bytes.readInt32BE(Position.recordCount);

export const lastOffsetOf: Accessor<number> = (bytes) => baseOffsetOf(bytes) + lastOffsetDeltaOf(bytes);
/** Sequences wrap from the largest int32 to 0. */
export const lastSequenceOf: Accessor<number> = (bytes) => {
  const base = baseSequenceOf(bytes);
  return base < 0 ? -1 : (base + lastOffsetDeltaOf(bytes)) & 0x7fffffff;
};

/** Undefined for an id that Kafka has not assigned. */
export const codecOf: Accessor<Codec | undefined> = (bytes) => CODECS[attributesOf(bytes) & Attribute.codec];
export const isLogAppendTime: Accessor<boolean> = (bytes) =>
  (attributesOf(bytes) & Attribute.logAppendTime) !== 0;
export const isTransactional: Accessor<boolean> = (bytes) =>
  (attributesOf(bytes) & Attribute.transactional) !== 0;
export const isControl: Accessor<boolean> = (bytes) => (attributesOf(bytes) & Attribute.control) !== 0;
/** When the cleaner may drop the batch's tombstones or marker, once it has decided (KIP-534). */
export const deleteHorizonOf: Accessor<number | undefined> = (bytes) =>
  attributesOf(bytes) & Attribute.deleteHorizon ? baseTimestampOf(bytes) : undefined;

/** Whether all of the batch lies within the bytes. It says nothing of the contents. */
export const isWhole: Accessor<boolean> = (bytes) => {
  if (bytes.length < BATCH_HEADER_BYTES) return false;
  const size = sizeOf(bytes);
  return size >= BATCH_HEADER_BYTES && size <= bytes.length;
};

const computeCrc: Accessor<number> = (bytes) => crc32c(bytes.subarray(Position.attributes, sizeOf(bytes)));

export const hasValidCrc: Accessor<boolean> = (bytes) => computeCrc(bytes) === crcOf(bytes);

/** Sets the length and the CRC of a buffer that holds one batch, after any other change to it. */
export function seal(batch: Buffer): Buffer {
  batch.writeInt32BE(batch.length - LOG_OVERHEAD_BYTES, Position.length);
  batch.writeUInt32BE(computeCrc(batch), Position.crc);
  return batch;
}

/** Gives a batch its place in a log. The CRC covers neither field. */
export function stamp(bytes: Buffer, baseOffset: number, leaderEpoch: number): void {
  writeInt64(bytes, baseOffset, Position.baseOffset);
  bytes.writeInt32BE(leaderEpoch, Position.leaderEpoch);
}

/** A view of each whole batch. A partial one at the end, as Kafka's fetches may have, is left out. */
export function splitBatches(bytes: Buffer): Buffer[] {
  const batches: Buffer[] = [];
  for (let rest = bytes; isWhole(rest); rest = rest.subarray(sizeOf(rest)))
    batches.push(rest.subarray(0, sizeOf(rest)));
  return batches;
}
