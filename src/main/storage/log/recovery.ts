import { BATCH_HEADER_BYTES, sizeOf } from '../../protocol/records/batch.ts';
import { TEMPORARY_SUFFIX } from '../../runtime/disk.ts';
import type { Task } from '../../runtime/task.ts';
import { tryTask, tryWrite } from './failures.ts';
import {
  CLEANED,
  DAMAGED,
  DELETED,
  INDEX_EXTENSIONS,
  LEADER_EPOCHS,
  offsetFile,
  offsetsNamed,
} from './file-names.ts';
import type { LocalLog } from './local-log.ts';
import { ProducerState } from './producer-state.ts';
import { reindex, resume, trackOn, type Extent } from './replay.ts';
import { holdsSoundBatch, readAsEvents, type Read } from './scan.ts';
import { finishInterruptedSwaps } from './segment-swap.ts';
import type { Segment } from './segment.ts';

/**
 * Opens a log from its files. What lies below the newest producer snapshot under the recovery point is trusted,
 * and only the end of each such segment is read. The rest is replayed, which after a clean stop is nothing.
 * Throws DamageError, having cut nothing, if the fault is anything but a torn tail.
 */
export function* recover(log: LocalLog, recoveryPoint: number, wasClean: boolean): Task {
  const { disk } = log.context;
  log.folder.exists = true;
  log.flusher.recoveryPoint = recoveryPoint;
  let names = disk.list(log.folder.path);
  if (yield* finishInterruptedSwaps(log, names)) names = disk.list(log.folder.path);
  yield* discardLeftovers(log, names);
  if (offsetsNamed(names, '.log').length === 0) {
    log.snapshots.open(names);
    log.snapshots.dropAbove(-1);
    log.flusher.recoveryPoint = 0;
    return;
  }
  // A cut below the snapshot means that the snapshot describes batches which are gone.
  while (!(yield* new Recovery(log, names, wasClean).run())) {
    names = disk.list(log.folder.path);
    wasClean = false;
  }
}

function* discardLeftovers(log: LocalLog, names: readonly string[]): Task {
  const { disk, process } = log.context;
  const present = new Set(names);
  for (const name of names) {
    const index = INDEX_EXTENSIONS.find((extension) => name.endsWith(extension));
    const isLeftover = index
      ? !present.has(name.replace(index, '.log'))
      : [DELETED, CLEANED, TEMPORARY_SUFFIX].some((suffix) => name.endsWith(suffix));
    if (isLeftover) yield* tryTask(disk.discard(process, `${log.folder.path}/${name}`));
  }
}

class Recovery {
  readonly #log: LocalLog;
  readonly #read: Read;
  readonly #wasClean: boolean;
  /** Segments in which a read once met damage. */
  readonly #suspects: number[];
  readonly #recoveryPoint: number;
  readonly #trustedOffset: number;
  readonly #epochsLost: boolean;
  readonly #changed = new Set<Segment>();
  #replayedBytes = 0;
  #cut = false;

  constructor(log: LocalLog, names: readonly string[], wasClean: boolean) {
    this.#log = log;
    this.#read = readAsEvents(log.context);
    this.#wasClean = wasClean;
    this.#suspects = offsetsNamed(names, DAMAGED);
    log.segments = offsetsNamed(names, '.log').map((baseOffset) => log.newSegment(baseOffset));
    this.#recoveryPoint = Math.max(log.flusher.recoveryPoint, log.firstOffset);

    log.snapshots.open(names);
    const snapshot = log.snapshots.newest(log.firstOffset, this.#recoveryPoint);
    log.producers = snapshot?.state ?? new ProducerState();
    this.#trustedOffset = snapshot?.offset ?? log.firstOffset;
    this.#epochsLost = !log.loadEpochs() && this.#trustedOffset > log.firstOffset;
    log.epochs.dropFrom(this.#trustedOffset);
  }

  /** Returns false if it has to be done again. */
  *run(): Task<boolean> {
    const log = this.#log;
    const { disk } = log.context;
    for (const [index, segment] of log.segments.entries()) {
      const next = log.segments[index + 1];
      const fileBytes = disk.sizeOf(segment.path) ?? 0;
      const extent = { fileBytes, endOffset: next?.baseOffset ?? Infinity, stopOffset: Infinity };
      yield* this.#open(segment, extent);
      if (segment.sizeBytes === fileBytes && (!next || next.baseOffset === segment.endOffset)) continue;
      yield* this.#cutTornTail(segment, fileBytes, log.segments.slice(index + 1));
      break;
    }
    if (this.#wasClean && log.endOffset < this.#recoveryPoint && !this.#cut) this.#reportCut(log.active, 0);

    log.flusher.flushedOffset = log.flusher.recoveryPoint = Math.min(this.#recoveryPoint, log.endOffset);
    log.snapshots.dropAbove(log.endOffset);
    if (log.endOffset < this.#trustedOffset) return false;
    this.#finish();
    return true;
  }

  /** Leaves the segment's size at the end of its sound batches. */
  *#open(segment: Segment, extent: Extent): Task {
    const log = this.#log;
    const indexesLookRight = segment.indexes.open();
    if (segment.baseOffset >= this.#trustedOffset) segment.indexes.clear();
    else if (!(yield* this.#openTrusted(segment, extent, indexesLookRight))) return;
    if (segment.sizeBytes === extent.fileBytes) return;

    const trustedBytes = segment.sizeBytes;
    yield* trackOn(this.#read, log, segment, extent, log);
    this.#replayedBytes += segment.sizeBytes - trustedBytes;
    this.#changed.add(segment);
    segment.markUnflushed();
    if (segment.endOffset !== extent.endOffset) return;
    segment.indexes.indexMaxTimestamp();
    log.snapshots.take(segment.endOffset, log.producers);
  }

  /** Returns false if it met a corrupt batch. */
  *#openTrusted(segment: Segment, whole: Extent, indexesLookRight: boolean): Task<boolean> {
    const log = this.#log;
    const { indexes } = segment;
    const extent = { ...whole, stopOffset: this.#trustedOffset };
    const hadExcess = indexes.cut(Math.min(this.#trustedOffset, whole.endOffset));
    const wasEmpty = indexes.bookmarkFor(Infinity).position === 0;
    const isRight =
      indexesLookRight &&
      (yield* resume(this.#read, log, segment, extent)) &&
      !(hadExcess && segment.sizeBytes === whole.fileBytes) &&
      !(wasEmpty && indexes.bookmarkFor(Infinity).position > 0);
    if (isRight && !this.#epochsLost && !this.#suspects.includes(segment.baseOffset)) return true;

    if (!(yield* reindex(this.#read, log, segment, extent, this.#epochsLost ? log.epochs : undefined)))
      return false;
    if (segment.sizeBytes === whole.fileBytes) indexes.indexMaxTimestamp();
    this.#changed.add(segment);
    if (!isRight) log.emit({ type: 'index-rebuilt', file: log.context.disk.locate(segment.path) });
    return true;
  }

  *#cutTornTail(segment: Segment, fileBytes: number, later: readonly Segment[]): Task {
    const log = this.#log;
    const { disk } = log.context;
    const position = segment.sizeBytes;
    const header = disk.readNow(segment.path, position, BATCH_HEADER_BYTES);
    const endsEarly = header.length < BATCH_HEADER_BYTES || position + sizeOf(header) > fileBytes;
    const damage = segment.damageAt(position, position === fileBytes ? 'ends too early,' : undefined);
    // Where flushed bytes are simply gone, there is nothing to save by refusing to go on.
    if (segment.endOffset < this.#recoveryPoint && !endsEarly) throw damage;
    let cutBytes = 0;
    for (const each of [segment, ...later]) {
      const range = { position: each === segment ? position : 0, endPosition: disk.sizeOf(each.path) ?? 0 };
      if (yield* holdsSoundBatch(this.#read, each, { ...range, minOffset: segment.endOffset })) throw damage;
      cutBytes += range.endPosition - range.position;
    }

    for (const { baseOffset } of later.toReversed()) log.folder.deleteSegment(baseOffset);
    log.segments = log.segments.slice(0, log.segments.length - later.length);
    disk.truncate(segment.path, position);
    this.#changed.add(segment);
    if (cutBytes > 0) this.#reportCut(segment, cutBytes);
  }

  #reportCut({ path, sizeBytes: position, endOffset: logEndOffset }: Segment, cutBytes: number): void {
    this.#cut = true;
    const file = this.#log.context.disk.locate(path);
    this.#log.emit({ type: 'torn-tail-cut', file, position, cutBytes, logEndOffset });
  }

  #finish(): void {
    const log = this.#log;
    const { disk } = log.context;
    for (const segment of [...this.#changed, log.active]) log.markUnsaved(segment);
    tryWrite(() => log.save());
    log.pruneSnapshots();
    for (const offset of this.#suspects) disk.delete(offsetFile(log.folder.path, offset, DAMAGED));
    if (this.#epochsLost)
      log.emit({ type: 'index-rebuilt', file: disk.locate(`${log.folder.path}/${LEADER_EPOCHS}`) });
    if (this.#replayedBytes === 0) return;
    const range = { startOffset: this.#trustedOffset, endOffset: log.endOffset };
    log.emit({ type: 'log-recovered', ...range, sizeBytes: this.#replayedBytes });
  }
}
