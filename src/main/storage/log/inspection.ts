import { UserError } from '../../../shared/user-error.ts';
import { DiskError } from '../../runtime/file-system.ts';
import { readSegment, type Onlooker, type ReadResult } from './cold-read.ts';
import { DamageError } from './failures.ts';
import type { Log } from './log.ts';
import { scanNow } from './scan.ts';
import type { OnProbe } from './search.ts';
import type { Bookmark } from './segment-indexes.ts';
import type { Segment } from './segment.ts';
import { findByTimestamp } from './time-lookup.ts';

/** What one lookup may pass over on its way, while every broker waits. */
const MAX_SEEK_BYTES = 64 * 1024 * 1024;

export interface ReadWatcher extends Omit<Onlooker, 'endPosition'> {
  readonly onIndexProbe?: OnProbe;
}

/**
 * For looking at a log from outside its broker, dead or alive. The work is done within the call and leaves no trace:
 * no event, no timer, and no repair or report of the damage that it meets.
 */
export function inspect<T>(look: () => T): T {
  try {
    return look();
  } catch (error) {
    if (error instanceof DiskError || error instanceof DamageError) throw new UserError(error.message);
    throw error;
  }
}

/** After a power cut, less than the segment believes. */
export function bytesOnDisk({ local }: Log, { path, sizeBytes }: Segment): number {
  const { disk, process } = local.context;
  return process.state === 'dead' ? Math.min(sizeBytes, disk.sizeOf(path) ?? 0) : sizeBytes;
}

/** A fetch's read, to the end of one segment at most. What a power cut took is passed over, as a gap is. */
export function peek(
  log: Log,
  segment: Segment,
  offset: number,
  maxBytes: number,
  watcher?: ReadWatcher,
): ReadResult {
  // Recovery stopped at the damage, so nothing is known of what lies behind it, and no reader could get past.
  if (log.damage && offset >= segment.endOffset) throw new UserError(log.damage);
  const endPosition = bytesOnDisk(log, segment);
  const bookmark = bookmarkOf(segment, offset, endPosition, watcher?.onIndexProbe);
  const limits = { maxBytes, endOffset: segment.endOffset, minOneBatch: true };
  const nothing = { chunks: [], nextOffset: segment.endOffset };
  if (bookmark.position >= endPosition && endPosition < segment.sizeBytes) return nothing;
  const result = scanNow(log.local.context.disk, (read) =>
    readSegment(read, segment, bookmark, offset, limits, { ...watcher, endPosition }),
  );
  if (!result) throw wrongIndex(segment);
  return result.chunks.length > 0 ? result : nothing;
}

/** A power cut shortens the index too. A small segment can be read without one. */
function bookmarkOf(segment: Segment, offset: number, fileBytes: number, onProbe?: OnProbe): Bookmark {
  try {
    return segment.indexes.bookmarkFor(offset, onProbe);
  } catch (error) {
    if (!isCutShort(error)) throw error;
    if (fileBytes <= MAX_SEEK_BYTES) return { position: 0 };
    throw shortIndex(segment.path);
  }
}

/** Of a read of an index, past what a power cut has left of it. */
export const isCutShort = (error: unknown): boolean => error instanceof DiskError && error.code === 'EOF';

export const shortIndex = (segmentPath: string): UserError =>
  new UserError(`The index of ${segmentPath} is cut short. Its broker rebuilds it when it starts.`);

export function segmentAt({ local }: Log, offset: number, onProbe?: OnProbe): Segment {
  return local.segments[local.indexOfSegment(offset, onProbe)] ?? local.active;
}

export function peekOffsetForTime(log: Log, timestampMs: number): number | undefined {
  let passedBytes = 0;
  const lookup = findByTimestamp(log, timestampMs, {
    *read(offset, { maxBytes }) {
      if ((passedBytes += maxBytes) > MAX_SEEK_BYTES)
        throw new UserError(
          'Too many records before that time share one timestamp. Go to an offset instead.',
        );
      return peek(log, segmentAt(log, offset), offset, maxBytes);
    },
    onWrongIndex(segment) {
      throw wrongIndex(segment);
    },
  });
  return scanNow(log.local.context.disk, () => lookup)?.offset;
}

function wrongIndex({ path }: Segment): UserError {
  return new UserError(`An index of ${path} is wrong. Its broker rebuilds it when a fetch meets it.`);
}
