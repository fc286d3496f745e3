import { buildBatch } from './builder.ts';
import { readRecords } from './reader.ts';

/** The control record that ends a transaction in one partition. */
export interface Marker {
  readonly committed: boolean;
  readonly coordinatorEpoch: number;
}

const ABORT = 0;
const COMMIT = 1;
/** The key and the value each open with an int16 version, which is 0. */
const AFTER_VERSION = 2;

export function buildMarker(
  marker: Marker & {
    readonly producerId: number;
    readonly producerEpoch: number;
    readonly timestampMs: number;
  },
): Buffer {
  const { producerId, producerEpoch, timestampMs } = marker;
  const key = Buffer.alloc(AFTER_VERSION + 2);
  key.writeInt16BE(marker.committed ? COMMIT : ABORT, AFTER_VERSION);
  const value = Buffer.alloc(AFTER_VERSION + 4);
  value.writeInt32BE(marker.coordinatorEpoch, AFTER_VERSION);
  return buildBatch([{ key, value, timestampMs }], {
    producerId,
    producerEpoch,
    transactional: true,
    control: true,
  });
}

/** Reads a control batch. Undefined if the cleaner has emptied it, or it is of another kind. */
export function readMarker(bytes: Buffer): Marker | undefined {
  const [record] = readRecords(bytes);
  const type = record?.key?.readInt16BE(AFTER_VERSION);
  if (!record?.value || (type !== ABORT && type !== COMMIT)) return undefined;
  return { committed: type === COMMIT, coordinatorEpoch: record.value.readInt32BE(AFTER_VERSION) };
}
