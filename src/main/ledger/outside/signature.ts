import { crc32c } from '@node-rs/crc32';
import { baseTimestampOf, isLogAppendTime } from '../../protocol/records/batch.ts';
import { RecordCursor } from '../../protocol/records/reader.ts';

/** A checksum of each record of a batch. A client may put a retry's records into a different batch. */
export type Signature = readonly number[];

export function signatureOf(bytes: Buffer, withTimestamps: boolean): Signature {
  const checksums: number[] = [];
  // The log has overwritten the records' times, but not the one that they are counted from.
  const fixedMs = isLogAppendTime(bytes) ? baseTimestampOf(bytes) : undefined;
  for (const cursor = new RecordCursor(bytes); cursor.next();) {
    const timestampMs = withTimestamps ? (fixedMs ?? cursor.timestampMs) : 0;
    checksums.push(crc32c(cursor.contents(), timestampMs >>> 0));
  }
  return checksums;
}

/** Where `sought` starts in `batch`, at `from` or later, or -1. The end of the batch may cut it short. */
export function findRun(batch: Signature, sought: Signature, from = 0): number {
  const [first = -1] = sought;
  for (let at = batch.indexOf(first, from); at !== -1; at = batch.indexOf(first, at + 1))
    if (sought.every((checksum, index) => (batch[at + index] ?? checksum) === checksum)) return at;
  return -1;
}
