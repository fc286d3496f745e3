import { lastOffsetOf } from '../../protocol/records/batch.ts';
import type { Task } from '../../runtime/task.ts';
import { ABORT_EXTENSIONS, CLEANED, INDEX_EXTENSIONS, offsetFile, offsetsNamed, SWAP } from './file-names.ts';
import type { LocalLog } from './local-log.ts';
import { resume } from './replay.ts';
import { readAsEvents, scan, scanNow } from './scan.ts';
import type { Segment } from './segment.ts';

/**
 * Puts a flushed, cleaned segment in the place of those that it was made from. One rename decides it:
 * after a crash before that the old segments stand, and after it the next start finishes the job.
 */
export function swapIn(log: LocalLog, cleaned: Segment, replaced: readonly Segment[]): void {
  const { disk } = log.context;
  const { baseOffset, endOffset, sizeBytes } = cleaned;
  const path = (extension: string): string => offsetFile(log.folder.path, baseOffset, extension);
  // No new files will take their place, and the transactions that they list have left no records.
  for (const extension of ABORT_EXTENSIONS)
    if (disk.sizeOf(path(extension + CLEANED)) === undefined) disk.delete(path(extension));
  disk.rename(cleaned.path, path(`.log${SWAP}`));
  for (const segment of replaced) segment.retired = true;
  finishSwap(
    log,
    baseOffset,
    replaced.map((segment) => segment.baseOffset),
  );

  const segment = log.newSegment(baseOffset);
  segment.indexes.open();
  segment.indexes.cut(endOffset);
  const extent = { fileBytes: sizeBytes, endOffset, stopOffset: endOffset };
  if (!scanNow(disk, (read) => resume(read, log, segment, extent))) throw segment.damageAt(segment.sizeBytes);
  log.segments = log.segments.toSpliced(log.indexOfSegment(baseOffset), replaced.length, segment);
  log.tail.clear();
  log.pruneSnapshots();
}

/** Says whether a crash had left any swap half done. */
export function* finishInterruptedSwaps(log: LocalLog, names: readonly string[]): Task<boolean> {
  const baseOffsets = offsetsNamed(names, `.log${SWAP}`);
  for (const baseOffset of baseOffsets) {
    const swap = log.newSegment(baseOffset, SWAP);
    let lastOffset = baseOffset;
    const corruptAt = yield* scan(readAsEvents(log.context), swap, {
      position: 0,
      endPosition: log.context.disk.sizeOf(swap.path) ?? 0,
      endOffset: Infinity,
      visit: (batch) => (lastOffset = lastOffsetOf(batch)),
    });
    if (corruptAt !== undefined) throw swap.damageAt(corruptAt);
    const replaced = offsetsNamed(names, '.log').filter(
      (offset) => offset >= baseOffset && offset <= lastOffset,
    );
    finishSwap(log, baseOffset, replaced);
  }
  return baseOffsets.length > 0;
}

/** Each step can be repeated, and the `.swap` file is there until the last. */
function finishSwap(log: LocalLog, baseOffset: number, replaced: readonly number[]): void {
  const { disk } = log.context;
  const path = (extension: string): string => offsetFile(log.folder.path, baseOffset, extension);
  const delayMs = log.settings['file.delete.delay.ms'];
  for (const offset of replaced)
    log.folder.retireSegment(offset, delayMs, offset === baseOffset ? ['.log'] : undefined);
  for (const extension of INDEX_EXTENSIONS) {
    if (disk.sizeOf(path(extension + CLEANED)) !== undefined)
      disk.rename(path(extension + CLEANED), path(extension));
  }
  disk.rename(path(`.log${SWAP}`), path('.log'));
}
