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

type Accessor<T> = (bytes: Buffer, at?: number) => T;

export const baseOffsetOf: Accessor<number> = (bytes, at = 0) => readInt64(bytes, at + Position.baseOffset);
/** Of the whole batch, header included. */
export const sizeOf: Accessor<number> = (bytes, at = 0) =>
  LOG_OVERHEAD_BYTES + bytes.readInt32BE(at + Position.length);
export const leaderEpochOf: Accessor<number> = (bytes, at = 0) =>
  bytes.readInt32BE(at + Position.leaderEpoch);
export const magicOf: Accessor<number> = (bytes, at = 0) => bytes.readInt8(at + Position.magic);
const crcOf: Accessor<number> = (bytes, at = 0) => bytes.readUInt32BE(at + Position.crc);
export const attributesOf: Accessor<number> = (bytes, at = 0) => bytes.readInt16BE(at + Position.attributes);
export const lastOffsetDeltaOf: Accessor<number> = (bytes, at = 0) =>
  bytes.readInt32BE(at + Position.lastOffsetDelta);
export const baseTimestampOf: Accessor<number> = (bytes, at = 0) =>
  readInt64(bytes, at + Position.baseTimestamp);
export const maxTimestampOf: Accessor<number> = (bytes, at = 0) =>
  readInt64(bytes, at + Position.maxTimestamp);
export const producerIdOf: Accessor<number> = (bytes, at = 0) => readInt64(bytes, at + Position.producerId);
export const producerEpochOf: Accessor<number> = (bytes, at = 0) =>
  bytes.readInt16BE(at + Position.producerEpoch);
export const baseSequenceOf: Accessor<number> = (bytes, at = 0) =>
  bytes.readInt32BE(at + Position.baseSequence);
export const recordCountOf: Accessor<number> = (bytes, at = 0) =>
  bytes.readInt32BE(at + Position.recordCount);

export const lastOffsetOf: Accessor<number> = (bytes, at) =>
  baseOffsetOf(bytes, at) + lastOffsetDeltaOf(bytes, at);
/** Sequences wrap from the largest int32 to 0. */
export const lastSequenceOf: Accessor<number> = (bytes, at) => {
  const base = baseSequenceOf(bytes, at);
  return base < 0 ? -1 : (base + lastOffsetDeltaOf(bytes, at)) & 0x7fffffff;
};

/** Undefined for an id that Kafka has not assigned. */
export const codecOf: Accessor<Codec | undefined> = (bytes, at) =>
  CODECS[attributesOf(bytes, at) & Attribute.codec];
export const isLogAppendTime: Accessor<boolean> = (bytes, at) =>
  (attributesOf(bytes, at) & Attribute.logAppendTime) !== 0;
export const isTransactional: Accessor<boolean> = (bytes, at) =>
  (attributesOf(bytes, at) & Attribute.transactional) !== 0;
export const isControl: Accessor<boolean> = (bytes, at) =>
  (attributesOf(bytes, at) & Attribute.control) !== 0;
/** When the cleaner may drop the batch's tombstones or marker, once it has decided (KIP-534). */
export const deleteHorizonOf: Accessor<number | undefined> = (bytes, at) =>
  attributesOf(bytes, at) & Attribute.deleteHorizon ? baseTimestampOf(bytes, at) : undefined;

/** Whether all of the batch lies within the bytes. It says nothing of the contents. */
export const isWhole: Accessor<boolean> = (bytes, at = 0) => {
  if (bytes.length - at < BATCH_HEADER_BYTES) return false;
  const size = sizeOf(bytes, at);
  return size >= BATCH_HEADER_BYTES && size <= bytes.length - at;
};

const computeCrc: Accessor<number> = (bytes, at = 0) =>
  crc32c(bytes.subarray(at + Position.attributes, at + sizeOf(bytes, at)));

export const hasValidCrc: Accessor<boolean> = (bytes, at) => computeCrc(bytes, at) === crcOf(bytes, at);

/** Sets the length and the CRC of a buffer that holds one batch, after any other change to it. */
export function seal(batch: Buffer): Buffer {
  batch.writeInt32BE(batch.length - LOG_OVERHEAD_BYTES, Position.length);
  batch.writeUInt32BE(computeCrc(batch), Position.crc);
  return batch;
}

/** Gives a batch its place in a log. The CRC covers neither field. */
export function stamp(bytes: Buffer, baseOffset: number, leaderEpoch: number, at = 0): void {
  writeInt64(bytes, baseOffset, at + Position.baseOffset);
  bytes.writeInt32BE(leaderEpoch, at + Position.leaderEpoch);
}

/** A view of each whole batch. A partial one at the end, as Kafka's fetches may have, is left out. */
export function splitBatches(bytes: Buffer): Buffer[] {
  const batches: Buffer[] = [];
  for (let at = 0; isWhole(bytes, at); at += sizeOf(bytes, at)) {
    batches.push(bytes.subarray(at, at + sizeOf(bytes, at)));
  }
  return batches;
}
