import { isControl, splitBatches } from '../../../src/main/protocol/records/batch.ts';
import { buildBatch, type BatchOptions } from '../../../src/main/protocol/records/builder.ts';
import { readRecords } from '../../../src/main/protocol/records/reader.ts';

/** Text is a value without a key. */
export type RecordSpec =
  | string
  | { key?: string; value: string | null; timestampMs?: number; headers?: Record<string, string | null> };

const bytesOf = (text?: string | null) => (typeof text === 'string' ? Buffer.from(text) : null);

export function batchOf(specs: RecordSpec[], options: BatchOptions = {}): Buffer {
  // A broker forgets a producer whose batches bear old timestamps.
  const usualTimestampMs = options.producerId === undefined ? 1000 : Date.now();
  const records = specs.map((spec) => {
    const { key, value, timestampMs, headers = {} } = typeof spec === 'string' ? { value: spec } : spec;
    return {
      key: bytesOf(key),
      value: bytesOf(value),
      timestampMs: timestampMs ?? usualTimestampMs,
      headers: Object.entries(headers).map(([name, text]) => ({ key: name, value: bytesOf(text) })),
    };
  });
  return buildBatch(records, options);
}

/** Each record of a fetched partition as `offset:value` or `offset:key=value`, and each marker by its kind. */
export function listRecords({ records }: { records: readonly Buffer[] }): string[] {
  return splitBatches(Buffer.concat(records)).flatMap((bytes) =>
    readRecords(bytes).map(({ offset, key, value }) => {
      if (isControl(bytes)) return `${offset}:${key.readInt16BE(2) === 1 ? 'COMMIT' : 'ABORT'}`;
      return `${offset}:${key ? `${key}=` : ''}${value}`;
    }),
  );
}
