import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { isControl, isTransactional, producerIdOf } from '../../protocol/records/batch.ts';
import { buildBatch } from '../../protocol/records/builder.ts';
import { readMarker } from '../../protocol/records/marker.ts';
import { readRecords } from '../../protocol/records/reader.ts';

export interface RecordCodec<R> {
  encode(record: R): { key: Buffer; value: Buffer | null };
  /** Undefined for a kind of record that this coordinator does not keep. */
  decode(key: Buffer, value: Buffer | null): R | undefined;
}

export interface Producer {
  readonly producerId: number;
  readonly producerEpoch: number;
}

/** One batch of a shard's log. */
export interface Entry<R> {
  readonly records: readonly R[];
  /** The producer whose transaction it belongs to, if any. */
  readonly producerId?: number;
  /** Makes the entry a marker, which ends that transaction. */
  readonly committed?: boolean;
}

interface BatchOptions {
  readonly timestampMs: number;
  /** Every key repeats its group's id, so a small request can stand for more bytes than there is memory. */
  readonly maxBytes: number;
  readonly producer: Producer | undefined;
}

export function batchOf<R>(codec: RecordCodec<R>, records: readonly R[], options: BatchOptions): Buffer {
  const { timestampMs, maxBytes, producer } = options;
  let sizeBytes = 0;
  const encoded = records.map((record) => {
    const { key, value } = codec.encode(record);
    sizeBytes += key.length + (value?.length ?? 0);
    if (sizeBytes > maxBytes) throw new KafkaError(ErrorCode.MESSAGE_TOO_LARGE);
    return { key, value, timestampMs };
  });
  return buildBatch(encoded, producer && { ...producer, baseSequence: 0, transactional: true });
}

export function entryOf<R>(codec: RecordCodec<R>, batch: Buffer): Entry<R> {
  const producerId = isTransactional(batch) ? producerIdOf(batch) : undefined;
  if (isControl(batch)) return { records: [], producerId, committed: readMarker(batch)?.committed };
  const records = readRecords(batch).flatMap(({ key, value }) => {
    // A copy, or what is kept of the value would keep the whole read in memory.
    const record = key && codec.decode(key, value && Buffer.from(value));
    return record ? [record] : [];
  });
  return { records, producerId };
}
