import { crc32c } from '@node-rs/crc32';
import { readInt64, writeInt64 } from '../../protocol/bytes/int64.ts';
import { ProducerState, type Producer } from './producer-state.ts';

const VERSION = 1;
const CRC_AT = 2;
const COUNT_AT = 6;
const HEADER_BYTES = 10;
const ENTRY_BYTES = 46;

const Field = {
  producerId: 0,
  producerEpoch: 8,
  lastSequence: 10,
  lastOffset: 14,
  offsetDelta: 22,
  timestamp: 26,
  coordinatorEpoch: 34,
  transactionStart: 38,
} as const;

const NO_BATCH = { lastSequence: -1, lastOffset: -1, offsetDelta: 0, timestampMs: -1 };

/**
 * Kafka's `.snapshot` file. Kafka writes an entry for a producer's last batch alone, and so fails to know a retry
 * of an earlier one after a restart. We write one for each remembered batch; Kafka would keep the last.
 */
export function encodeSnapshot(state: ProducerState): Buffer {
  const entries = [...state].flatMap((producer) =>
    (producer.batches.length > 0 ? producer.batches : [NO_BATCH]).map((batch, index, batches) => {
      const entry = Buffer.allocUnsafe(ENTRY_BYTES);
      const isLast = index === batches.length - 1;
      writeInt64(entry, producer.producerId, Field.producerId);
      entry.writeInt16BE(producer.producerEpoch, Field.producerEpoch);
      entry.writeInt32BE(batch.lastSequence, Field.lastSequence);
      writeInt64(entry, batch.lastOffset, Field.lastOffset);
      entry.writeInt32BE(batch.offsetDelta, Field.offsetDelta);
      writeInt64(entry, isLast ? producer.lastTimestampMs : batch.timestampMs, Field.timestamp);
      entry.writeInt32BE(producer.coordinatorEpoch, Field.coordinatorEpoch);
      writeInt64(entry, producer.transactionStartOffset ?? -1, Field.transactionStart);
      return entry;
    }),
  );
  const file = Buffer.concat([Buffer.alloc(HEADER_BYTES), ...entries]);
  file.writeInt16BE(VERSION);
  file.writeInt32BE(entries.length, COUNT_AT);
  file.writeUInt32BE(crc32c(file.subarray(COUNT_AT)), CRC_AT);
  return file;
}

/** Undefined if the file is missing or corrupt. */
export function decodeSnapshot(file: Buffer | undefined): ProducerState | undefined {
  if (!file || file.length < HEADER_BYTES || file.readInt16BE() !== VERSION) return undefined;
  if (file.readUInt32BE(CRC_AT) !== crc32c(file.subarray(COUNT_AT))) return undefined;
  const producers = new Map<number, Producer>();
  for (let at = HEADER_BYTES; at + ENTRY_BYTES <= file.length; at += ENTRY_BYTES) {
    const producerId = readInt64(file, at + Field.producerId);
    const transactionStart = readInt64(file, at + Field.transactionStart);
    const batch = {
      lastSequence: file.readInt32BE(at + Field.lastSequence),
      lastOffset: readInt64(file, at + Field.lastOffset),
      offsetDelta: file.readInt32BE(at + Field.offsetDelta),
      timestampMs: readInt64(file, at + Field.timestamp),
    };
    producers.set(producerId, {
      producerId,
      producerEpoch: file.readInt16BE(at + Field.producerEpoch),
      coordinatorEpoch: file.readInt32BE(at + Field.coordinatorEpoch),
      lastTimestampMs: batch.timestampMs,
      transactionStartOffset: transactionStart < 0 ? undefined : transactionStart,
      batches: batch.lastOffset < 0 ? [] : [...(producers.get(producerId)?.batches ?? []), batch],
    });
  }
  return new ProducerState([...producers.values()]);
}
