import { writeInt64 } from '../../protocol/bytes/int64.ts';
import {
  Attribute,
  attributesOf,
  baseOffsetOf,
  codecOf,
  lastOffsetDeltaOf,
  Position,
  recordCountOf,
  seal,
  stamp,
} from '../../protocol/records/batch.ts';
import { BatchBuilder } from '../../protocol/records/builder.ts';
import { RecordCursor } from '../../protocol/records/reader.ts';
import type { ProducerIdentity } from '../producer/batch.ts';

/** A request takes one batch for a partition, so batches smaller than this are merged. */
const WORTH_A_REQUEST_BYTES = 128 * 1024;
const MERGED_BYTES = 768 * 1024;

/** One batch for the target, and the source's offsets of its records. */
export interface Parcel {
  readonly batch: Buffer;
  readonly spans: readonly { upstream: number; count: number }[];
  readonly count: number;
  /** The source's offset after its last record. */
  readonly endOffset: number;
}

/** Packs the records from an offset on. Undefined if the batches hold none. */
export function pack(batches: readonly Buffer[], from: number, maxBytes: number): Parcel | undefined {
  const [first] = batches;
  if (!first) return undefined;
  const [upstream, count] = [baseOffsetOf(first), recordCountOf(first)];
  const isAsProduced =
    upstream >= from &&
    count === lastOffsetDeltaOf(first) + 1 &&
    !(attributesOf(first) & (Attribute.logAppendTime | Attribute.deleteHorizon));
  const isWorthIt = batches.length === 1 || first.length >= WORTH_A_REQUEST_BYTES;
  if (isAsProduced && isWorthIt && first.length <= maxBytes)
    return { batch: first, spans: [{ upstream, count }], count, endOffset: upstream + count };
  return merge(batches, from, Math.min(maxBytes, MERGED_BYTES), new BatchBuilder({ codec: codecOf(first) }));
}

function merge(
  batches: readonly Buffer[],
  from: number,
  maxBytes: number,
  builder: BatchBuilder,
): Parcel | undefined {
  const spans: { upstream: number; count: number }[] = [];
  let endOffset = -1;
  filling: for (const batch of batches) {
    for (const cursor = new RecordCursor(batch); cursor.next();) {
      if (cursor.offset < from) continue;
      const contents = cursor.contents();
      if (builder.count > 0 && builder.sizeBytes + contents.length > maxBytes) break filling;
      builder.addEncoded(contents, cursor.timestampMs);
      const span = spans.at(-1);
      if (span && cursor.offset === endOffset) span.count++;
      else spans.push({ upstream: cursor.offset, count: 1 });
      endOffset = cursor.offset + 1;
    }
  }
  return builder.count > 0 ? { batch: builder.build(), spans, count: builder.count, endOffset } : undefined;
}

/** A copy under the mirror's own producer id, outside any transaction. A broker keeps what it is sent. */
export function addressed({ batch }: Parcel, identity: ProducerIdentity, sequence: number): Buffer {
  const copy = Buffer.from(batch);
  stamp(copy, 0, -1);
  copy.writeInt16BE(attributesOf(batch) & Attribute.codec, Position.attributes);
  writeInt64(copy, identity.producerId, Position.producerId);
  copy.writeInt16BE(identity.producerEpoch, Position.producerEpoch);
  copy.writeInt32BE(sequence, Position.baseSequence);
  return seal(copy);
}
