import type { StoredBatchView } from '../../../shared/log-files.ts';
import type { RecordView } from '../../../shared/records.ts';
import { payloadOf } from '../../ledger/payload.ts';
import * as header from '../../protocol/records/batch.ts';
import { readMarker } from '../../protocol/records/marker.ts';
import { decoded } from './decoded.ts';
import type { SourceBatch, StoredRecord } from './source.ts';

/** More than a row of a list can show. */
const ROW_BYTES = 1024;
const ROW_HEADERS = 20;

/** Without `limitBytes`, cut down for a list. */
export function viewOf(
  { topic, partition }: { topic: string; partition: number },
  record: StoredRecord,
  { limitBytes, raw = false }: { limitBytes?: number; raw?: boolean } = {},
): RecordView {
  const { offset, leaderEpoch, timestampMs, headers, batch } = record;
  const readable = raw ? undefined : decoded(topic, record);
  const { key, value } = readable ?? record;
  const shownHeaders = limitBytes === undefined ? headers.slice(0, ROW_HEADERS) : headers;
  return {
    partition,
    offset,
    leaderEpoch,
    timestampMs,
    key: payloadOf(key, limitBytes ?? ROW_BYTES),
    value: payloadOf(value, limitBytes ?? ROW_BYTES),
    headers: shownHeaders.map((each) => ({
      key: each.key,
      value: payloadOf(each.value, limitBytes ?? ROW_BYTES),
    })),
    headerCount: headers.length,
    ...transactionPart(batch),
    ...(readable && { format: readable.format }),
  };
}

export function batchViewOf(batch: SourceBatch): StoredBatchView {
  const { bytes } = batch;
  return {
    baseOffset: header.baseOffsetOf(bytes),
    lastOffset: header.lastOffsetOf(bytes),
    recordCount: header.recordCountOf(bytes),
    sizeBytes: bytes.length,
    leaderEpoch: header.leaderEpochOf(bytes),
    maxTimestampMs: header.maxTimestampOf(bytes),
    producerId: header.producerIdOf(bytes),
    producerEpoch: header.producerEpochOf(bytes),
    baseSequence: header.baseSequenceOf(bytes),
    lastSequence: header.lastSequenceOf(bytes),
    codec: header.codecOf(bytes) ?? 'unknown',
    ...transactionPart(batch),
  };
}

function transactionPart({ bytes, fate }: SourceBatch): Pick<StoredBatchView, 'fate' | 'marker'> {
  if (!header.isControl(bytes)) return fate ? { fate } : {};
  const marker = readMarker(bytes);
  return { marker: marker ? (marker.committed ? 'commit' : 'abort') : 'other' };
}
