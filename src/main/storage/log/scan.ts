import { INT_MAX } from '../../../shared/settings/setting.ts';
import {
  BATCH_HEADER_BYTES,
  baseOffsetOf,
  hasValidCrc,
  lastOffsetDeltaOf,
  lastOffsetOf,
  MAGIC,
  magicOf,
  Position,
  sizeOf,
} from '../../protocol/records/batch.ts';
import type { Disk } from '../../runtime/disk.ts';
import { start, type Task } from '../../runtime/task.ts';
import type { LogContext } from './context.ts';
import type { Segment } from './segment.ts';

/** One read, and so the work done between two events. */
const CHUNK_BYTES = 1024 * 1024;
/** Enough to get from an index entry to the batch that is wanted, at the default interval. */
const SEEK_BYTES = 8 * 1024;

/** Such a batch is read alone, since the part of the next one that a chunk would hold is read for nothing. */
const LARGE_BATCH_BYTES = 64 * 1024;

export type Read = (path: string, position: number, length: number) => Task<Buffer>;

export function readAsEvents({ disk, process }: LogContext): Read {
  return (path, position, length) => disk.read(process, path, position, length);
}

/** Runs a scan to its end inside this call, for a change that nothing else may come between. */
export function scanNow<T>(disk: Disk, scanWith: (read: Read) => Task<T>): T {
  let result: T | undefined;
  const task = scanWith(function* (path, position, length) {
    return disk.readNow(path, position, length);
  });
  start(task, (value) => (result = value));
  return result as T;
}

export interface Scan {
  readonly position: number;
  readonly endPosition: number;
  /** A batch that lies outside these offsets is corrupt. The CRC does not cover a batch's own. */
  readonly minOffset?: number;
  readonly endOffset: number;
  readonly chunkBytes?: number;
  /** Sees each header before the rest of the batch is read. */
  choose?(header: Buffer, position: number): 'take' | 'skip' | 'stop';
  visit(batch: Buffer): void;
}

/** Visits a segment's batches in order. Returns the position of a corrupt one, where that ends the scan. */
export function* scan(read: Read, segment: Segment, options: Scan): Task<number | undefined> {
  const { endPosition, chunkBytes = CHUNK_BYTES } = options;
  const endOffset = Math.min(options.endOffset, segment.baseOffset + INT_MAX + 1);
  let { position, minOffset = segment.baseOffset } = options;
  let ahead: Buffer = Buffer.alloc(0);
  const readAhead = (bytes: number) => read(segment.path, position, Math.min(bytes, endPosition - position));

  while (position < endPosition) {
    if (ahead.length < BATCH_HEADER_BYTES) ahead = yield* readAhead(SEEK_BYTES);
    if (!isHeader(ahead, endPosition - position, minOffset, endOffset)) return position;
    const size = sizeOf(ahead);
    const choice = options.choose?.(ahead, position) ?? 'take';
    if (choice === 'stop') break;
    minOffset = lastOffsetOf(ahead) + 1;
    if (choice === 'take') {
      const wantedBytes = size >= LARGE_BATCH_BYTES ? size : Math.max(size, chunkBytes);
      if (ahead.length < size) ahead = yield* readAhead(wantedBytes + BATCH_HEADER_BYTES);
      if (ahead.length < size || sizeOf(ahead) !== size || !hasValidCrc(ahead)) return position;
      options.visit(ahead.subarray(0, size));
    }
    ahead = ahead.subarray(size);
    position += size;
  }
  return undefined;
}

/** Looks at every byte of the range for the start of a sound batch, since lengths can no longer be trusted. */
export function* holdsSoundBatch(
  read: Read,
  segment: Segment,
  { position, endPosition, minOffset }: { position: number; endPosition: number; minOffset: number },
): Task<boolean> {
  const endOffset = segment.baseOffset + INT_MAX + 1;
  for (; position < endPosition; position += CHUNK_BYTES) {
    const length = Math.min(CHUNK_BYTES + BATCH_HEADER_BYTES, endPosition - position);
    const chunk = yield* read(segment.path, position, length);
    for (let at = 0; at + BATCH_HEADER_BYTES <= chunk.length; at++) {
      if (chunk[at + Position.magic] !== MAGIC) continue;
      const header = chunk.subarray(at);
      if (!isHeader(header, endPosition - position - at, minOffset, endOffset)) continue;
      if (hasValidCrc(yield* read(segment.path, position + at, sizeOf(header)))) return true;
    }
  }
  return false;
}

function isHeader(bytes: Buffer, roomBytes: number, minOffset: number, endOffset: number): boolean {
  return (
    bytes.length >= BATCH_HEADER_BYTES &&
    magicOf(bytes) === MAGIC &&
    sizeOf(bytes) >= BATCH_HEADER_BYTES &&
    sizeOf(bytes) <= roomBytes &&
    baseOffsetOf(bytes) >= minOffset &&
    lastOffsetDeltaOf(bytes) >= 0 &&
    lastOffsetOf(bytes) < endOffset
  );
}
