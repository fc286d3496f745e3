import { baseOffsetOf, lastOffsetOf, sizeOf } from '../../protocol/records/batch.ts';
import type { Task } from '../../runtime/task.ts';
import { scan, type Read } from './scan.ts';
import type { Bookmark } from './segment-indexes.ts';
import type { Segment } from './segment.ts';

export interface ReadLimits {
  readonly maxBytes: number;
  /** Only batches that lie wholly below this are returned. */
  readonly endOffset: number;
  /** The first batch is returned even if it is larger than `maxBytes`. */
  readonly minOneBatch: boolean;
}

export interface ReadResult {
  /** One batch each. */
  chunks: Buffer[];
  nextOffset: number;
}

/** For a reader that is not the log's broker. */
export interface Onlooker {
  /** The file's size, which a power cut leaves below the segment's. */
  readonly endPosition: number;
  readonly maxBatches?: number;
  onHeader?(header: Buffer, position: number): void;
}

/** Reads on from the offset, to the end of the segment at most. Undefined if the bookmark proves wrong. */
export function* readSegment(
  read: Read,
  segment: Segment,
  bookmark: Bookmark,
  offset: number,
  { maxBytes, endOffset, minOneBatch }: ReadLimits,
  onlooker?: Onlooker,
): Task<ReadResult | undefined> {
  const result: ReadResult = { chunks: [], nextOffset: offset };
  let bookmarkHolds = bookmark.lastOffset === undefined;
  let bytes = 0;

  const corruptAt = yield* scan(read, segment, {
    position: bookmark.position,
    endPosition: onlooker?.endPosition ?? segment.sizeBytes,
    endOffset: segment.endOffset,
    chunkBytes: maxBytes,
    choose(header, position) {
      onlooker?.onHeader?.(header, position);
      const lastOffset = lastOffsetOf(header);
      if (!bookmarkHolds) {
        bookmarkHolds = lastOffset === bookmark.lastOffset;
        if (!bookmarkHolds) return 'stop';
        if (lastOffset < offset) return 'skip';
      }
      // With no index entry to vouch for its offsets, it has to pass its CRC check before it is passed over.
      if (lastOffset < offset) return 'take';
      if (baseOffsetOf(header) >= endOffset) result.nextOffset = endOffset;
      const fits = bytes + sizeOf(header) <= maxBytes || (minOneBatch && bytes === 0);
      const isWanted = lastOffset < endOffset && result.chunks.length !== onlooker?.maxBatches;
      return isWanted && fits ? 'take' : 'stop';
    },
    visit(batch) {
      if (lastOffsetOf(batch) < offset) return;
      result.chunks.push(batch);
      result.nextOffset = lastOffsetOf(batch) + 1;
      bytes += batch.length;
    },
  });
  if (!bookmarkHolds) return undefined;
  if (corruptAt !== undefined) throw segment.damageAt(corruptAt);
  return result;
}
