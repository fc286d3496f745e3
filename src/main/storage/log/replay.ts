import {
  baseOffsetOf,
  lastOffsetOf,
  leaderEpochOf,
  maxTimestampOf,
  recordCountOf,
} from '../../protocol/records/batch.ts';
import type { Task } from '../../runtime/task.ts';
import type { LeaderEpochs } from './leader-epochs.ts';
import type { LocalLog } from './local-log.ts';
import { ProducerState } from './producer-state.ts';
import { scan, type Read } from './scan.ts';
import type { Segment } from './segment.ts';

/** What is derived from a log's batches, beside its indexes. */
export interface Derived {
  readonly producers: ProducerState;
  readonly epochs?: LeaderEpochs;
}

/** The one step by which appending, recovery and rebuilding all take in a batch. */
export function derive(batch: Buffer, segment: Segment, { producers, epochs }: Derived): void {
  epochs?.assign(leaderEpochOf(batch), baseOffsetOf(batch));
  const aborted = producers.apply(batch);
  if (aborted) segment.indexes.addAborted(aborted);
}

/** How far to go in a segment's file. */
export interface Extent {
  readonly fileBytes: number;
  /** A batch that reaches this offset is corrupt. */
  readonly endOffset: number;
  /** A batch that reaches this offset ends the work. */
  readonly stopOffset: number;
}

/** Tracks the batches that follow what the segment has tracked, up to the first corrupt one. Returns false if it met one. */
export function* trackOn(
  read: Read,
  log: LocalLog,
  segment: Segment,
  extent: Extent,
  derived?: Derived,
): Task<boolean> {
  const intervalBytes = log.settings['index.interval.bytes'];
  const corruptAt = yield* scan(read, segment, {
    position: segment.sizeBytes,
    endPosition: extent.fileBytes,
    minOffset: segment.endOffset,
    endOffset: extent.endOffset,
    choose: (header) => (lastOffsetOf(header) < extent.stopOffset ? 'take' : 'stop'),
    visit(batch) {
      segment.track(batch, intervalBytes);
      if (derived) derive(batch, segment, derived);
    },
  });
  return corruptAt === undefined;
}

/**
 * Finds the segment's size and end offset as of `stopOffset`, reading only from the last index entry.
 * The indexes must have been cut there. Returns false if they, or the batches, are wrong.
 */
export function* resume(read: Read, log: LocalLog, segment: Segment, extent: Extent): Task<boolean> {
  const { indexes } = segment;
  const { position, lastOffset } = indexes.bookmarkFor(Infinity);
  segment.rewind(position);
  if (lastOffset !== undefined) {
    let agrees = false;
    yield* scan(read, segment, {
      position,
      endPosition: extent.fileBytes,
      endOffset: extent.endOffset,
      choose(header) {
        const isCovered = recordCountOf(header) === 0 || maxTimestampOf(header) <= indexes.maxTimestampMs;
        agrees = lastOffsetOf(header) === lastOffset && isCovered;
        return 'stop';
      },
      visit() {},
    });
    if (!agrees) return false;
  }
  return yield* trackOn(read, log, segment, extent);
}

/** Works out a segment's indexes afresh, in memory. Returns false if it had to stop at a corrupt batch. */
export function* reindex(
  read: Read,
  log: LocalLog,
  segment: Segment,
  extent: Extent,
  epochs?: LeaderEpochs,
): Task<boolean> {
  const producers = yield* producersAt(read, log, segment.baseOffset);
  segment.indexes.clear();
  segment.rewind(0);
  return yield* trackOn(read, log, segment, extent, { producers, epochs });
}

/** The producer state once every batch below the offset had been written. */
export function* producersAt(read: Read, log: LocalLog, offset: number): Task<ProducerState> {
  const snapshot = log.snapshots.newest(log.firstOffset, offset);
  const producers = snapshot?.state ?? new ProducerState();
  const startOffset = snapshot?.offset ?? log.firstOffset;
  for (const segment of log.segments) {
    if (startOffset === offset || segment.baseOffset >= offset) break;
    if (segment.endOffset <= startOffset) continue;
    const replayFrom = (position: number) =>
      scan(read, segment, {
        position,
        endPosition: segment.sizeBytes,
        endOffset: segment.endOffset,
        visit: (batch) => lastOffsetOf(batch) >= startOffset && producers.apply(batch),
      });
    const { position } = segment.indexes.bookmarkFor(startOffset - 1);
    let corruptAt = position < segment.sizeBytes ? yield* replayFrom(position) : position;
    // A wrong index entry is no reason to give up on the batches.
    if (corruptAt === position && position > 0) corruptAt = yield* replayFrom(0);
    if (corruptAt !== undefined) throw segment.damageAt(corruptAt);
  }
  return producers;
}
