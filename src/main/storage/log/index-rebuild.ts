import type { Task } from '../../runtime/task.ts';
import { tryWrite } from './failures.ts';
import type { Log } from './log.ts';
import { producersAt, trackOn } from './replay.ts';
import { readAsEvents, scanNow, type Read } from './scan.ts';
import type { Segment } from './segment.ts';

/**
 * For an index that a read found wrong. New ones are worked out beside the old, a chunk in each event, so the
 * brokers go on. If the segment is cut or replaced meanwhile nothing comes of it, and the caller reads again.
 */
export function* rebuildIndexes({ local, health }: Log, segment: Segment): Task {
  const { context, truncations } = local;
  const wrong = segment.indexes;
  const isVoid = (): boolean =>
    segment.retired || segment.indexes !== wrong || local.truncations !== truncations || !health.isUsable;
  try {
    const producers = scanNow(context.disk, (read) => producersAt(read, local, segment.baseOffset));
    const copy = local.newSegment(segment.baseOffset);
    function* catchUp(read: Read): Task {
      const extent = { fileBytes: segment.sizeBytes, endOffset: segment.endOffset, stopOffset: Infinity };
      if (!(yield* trackOn(read, local, copy, extent, { producers }))) throw segment.damageAt(copy.sizeBytes);
    }
    yield* catchUp(readAsEvents(context));
    if (isVoid()) return;
    // What was appended meanwhile.
    scanNow(context.disk, catchUp);
    copy.indexes.supersedeFiles();
    segment.indexes = copy.indexes;
    local.markUnsaved(segment);
  } catch (error) {
    if (isVoid()) return;
    throw health.failure(error);
  }
  health.change(() => tryWrite(() => local.save()));
  local.emit({ type: 'index-rebuilt', file: context.disk.locate(segment.path) });
}
