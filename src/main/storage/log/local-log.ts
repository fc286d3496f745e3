import type { PartitionRef } from '../../../shared/events/cluster.ts';
import type { LogEvent, RollReason } from '../../../shared/events/storage.ts';
import type { TopicSettings } from '../../../shared/settings/topic.ts';
import type { LogContext } from './context.ts';
import { tryWrite } from './failures.ts';
import { LEADER_EPOCHS } from './file-names.ts';
import { Flusher } from './flusher.ts';
import { LeaderEpochs } from './leader-epochs.ts';
import { LogFolder } from './log-folder.ts';
import { ProducerSnapshots } from './producer-snapshots.ts';
import { ProducerState } from './producer-state.ts';
import { derive, producersAt, reindex, resume, type Extent } from './replay.ts';
import { scanNow } from './scan.ts';
import { countWhile, type OnProbe } from './search.ts';
import { Segment } from './segment.ts';
import { TailCache } from './tail-cache.ts';

/** Bounds what a truncation has to replay, which it does while every broker waits. */
const SNAPSHOT_INTERVAL_BYTES = 16 * 1024 * 1024;

/** The files of one log and what is derived from them. It knows nothing of replication, and throws DiskError. */
export class LocalLog {
  readonly context: LogContext;
  readonly partition: PartitionRef;
  readonly folder: LogFolder;
  readonly epochs = new LeaderEpochs();
  readonly snapshots: ProducerSnapshots;
  readonly flusher: Flusher;
  readonly tail: TailCache;
  producers = new ProducerState();
  /** Rises whenever offsets lose their meaning, so that work which waited can tell. */
  truncations = 0;
  removed = false;
  #segments: Segment[];
  #active: Segment;
  #savedEpochs = this.epochs.entries;
  readonly #unsavedSegments = new Set<Segment>();
  #bytesSinceSnapshot = 0;

  constructor(context: LogContext, partition: PartitionRef, folder: string) {
    this.context = context;
    this.partition = partition;
    this.folder = new LogFolder(context, folder);
    this.snapshots = new ProducerSnapshots(context.disk, folder);
    this.flusher = new Flusher(this);
    this.tail = new TailCache(context.disk.fileSystem);
    this.#active = this.newSegment(0);
    this.#segments = [this.#active];
  }

  /** Oldest first, and never empty. Only the last, the active one, can be without batches. */
  get segments(): readonly Segment[] {
    return this.#segments;
  }

  set segments(segments: readonly Segment[]) {
    this.#active = segments.at(-1) ?? this.newSegment(0);
    this.#segments = segments.length > 0 ? [...segments] : [this.#active];
  }

  get active(): Segment {
    return this.#active;
  }

  get firstOffset(): number {
    return (this.#segments[0] ?? this.#active).baseOffset;
  }

  get endOffset(): number {
    return this.#active.endOffset;
  }

  get settings(): TopicSettings {
    return this.context.topicSettings(this.partition.topic);
  }

  /** Of the segment that holds the offset, or else the nearest. */
  indexOfSegment(offset: number, onProbe?: OnProbe): number {
    const segments = this.#segments;
    const startsBy = (at: number): boolean => (segments[at]?.baseOffset ?? 0) <= offset;
    return Math.max(0, countWhile(segments.length, startsBy, onProbe) - 1);
  }

  newSegment(baseOffset: number, stage?: string): Segment {
    return new Segment(this.context, this.folder.path, baseOffset, stage);
  }

  emit(event: LogEvent): void {
    this.context.emit({ ...event, partition: this.partition });
  }

  /** Comes before any write, since an outdated checkpoint would misdescribe what is written next. */
  prepare(): void {
    this.context.checkpoints.settle();
    if (!this.folder.exists) this.folder.make(this.partition.topicId);
  }

  /** Makes one write for each run of batches that share a segment. A failure leaves whole batches only. */
  append(batches: readonly Buffer[], settings: TopicSettings): void {
    this.prepare();
    let run: Buffer[] = [];
    let runBytes = 0;
    for (const batch of batches) {
      // An empty segment takes any first batch, and judges the others by it.
      if (
        run.length > 0 &&
        (this.#active.sizeBytes === 0 || this.#active.rollReason(batch, runBytes, settings))
      ) {
        this.#write(run, runBytes, settings);
        [run, runBytes] = [[], 0];
      }
      const reason = run.length === 0 && this.#active.rollReason(batch, 0, settings);
      if (reason) this.roll(reason);
      run.push(batch);
      runBytes += batch.length;
    }
    if (run.length > 0) this.#write(run, runBytes, settings);
  }

  roll(reason: RollReason): void {
    const next = this.newSegment(this.endOffset);
    this.folder.createEmpty(next.path);
    this.seal();
    this.#segments.push((this.#active = next));
    this.flusher.flushInBackground(next.baseOffset);
    this.emit({ type: 'segment-rolled', baseOffset: next.baseOffset, reason });
  }

  /** Leaves the active segment so that it can be reopened without a replay. */
  seal(): void {
    if (this.#active.sizeBytes === 0) return void this.#catchUpOnRoll();
    this.#active.indexes.indexMaxTimestamp();
    this.markUnsaved(this.#active);
    tryWrite(() => this.save());
    this.#takeSnapshot();
  }

  pruneSnapshots(): void {
    tryWrite(() => this.snapshots.prune(this.#segments.map((segment) => segment.baseOffset)));
  }

  markUnsaved(segment: Segment): void {
    this.#unsavedSegments.add(segment);
    this.context.unsaved.add(this);
  }

  /** Says whether the file could be read. */
  loadEpochs(): boolean {
    const found = this.epochs.load(this.context.disk.readWhole(`${this.folder.path}/${LEADER_EPOCHS}`));
    this.#savedEpochs = this.epochs.entries;
    return found;
  }

  /** Writes the index entries and epochs that are in memory alone. */
  save(): void {
    for (const segment of this.#unsavedSegments) if (!segment.retired) segment.saveIndexes();
    this.#unsavedSegments.clear();
    if (this.folder.exists && this.#savedEpochs !== this.epochs.entries) {
      this.folder.replace(LEADER_EPOCHS, this.epochs.format());
      this.#savedEpochs = this.epochs.entries;
    }
    if (this.#catchUpOnRoll()) this.context.unsaved.delete(this);
  }

  /** Keeps the batches that lie wholly below the offset. Files go newest first, so a crash leaves a prefix. */
  truncateTo(offset: number): void {
    const { disk } = this.context;
    this.#invalidate();
    const kept = this.#segments.slice(0, this.indexOfSegment(offset) + 1);
    this.#deleteNewestFirst(this.#segments.slice(kept.length));
    this.segments = kept;

    const segment = this.#active;
    const extent = { fileBytes: segment.sizeBytes, endOffset: segment.endOffset, stopOffset: offset };
    segment.indexes.cut(offset);
    if (!scanNow(disk, (read) => resume(read, this, segment, extent))) this.#reindex(segment, extent);
    disk.truncate(segment.path, segment.sizeBytes);
    this.snapshots.dropAbove(segment.endOffset);
    this.producers = scanNow(disk, (read) => producersAt(read, this, segment.endOffset));
    this.epochs.dropFrom(segment.endOffset);
    this.flusher.onTruncated(segment.endOffset);
    segment.markUnflushed();
    this.markUnsaved(segment);
    tryWrite(() => this.save());
    this.#takeSnapshot();
    this.pruneSnapshots();
  }

  /** Drops everything, and goes on from the offset. */
  restartAt(offset: number): void {
    this.#invalidate();
    this.#deleteNewestFirst(this.#segments);
    this.snapshots.dropAbove(-1);
    this.segments = [this.newSegment(offset)];
    this.producers = new ProducerState();
    this.epochs.dropFrom(0);
    this.flusher.flushedOffset = this.flusher.recoveryPoint = offset;
    if (!this.folder.exists) return;
    tryWrite(() => this.save());
    tryWrite(() => this.folder.createEmpty(this.#active.path));
  }

  /** The active segment must not be among them. */
  deleteOldest(count: number): void {
    // If no batch is left, the file is all that remembers the latest epoch.
    tryWrite(() => this.save());
    for (const segment of this.#segments.slice(0, count)) {
      this.folder.retireSegment(segment.baseOffset, this.settings['file.delete.delay.ms']);
      segment.retired = true;
      this.#segments.shift();
    }
    this.epochs.dropBelow(this.firstOffset);
    this.markUnsaved(this.#active);
    this.pruneSnapshots();
  }

  /** From now on nothing touches the folder, and work under way comes to nothing. */
  abandon(): void {
    this.#invalidate();
    this.removed = true;
    this.context.unsaved.delete(this);
    for (const segment of this.#segments) segment.retired = true;
  }

  #write(batches: readonly Buffer[], sizeBytes: number, settings: TopicSettings): void {
    const segment = this.#active;
    this.#catchUpOnRoll();
    segment.append(batches, settings['index.interval.bytes']);
    for (const batch of batches) {
      derive(batch, segment, this);
      this.tail.add(batch);
    }
    this.markUnsaved(segment);
    this.flusher.schedule(settings['flush.ms']);
    this.#bytesSinceSnapshot += sizeBytes;
    if (this.#bytesSinceSnapshot < SNAPSHOT_INTERVAL_BYTES) return;
    this.#takeSnapshot();
    this.pruneSnapshots();
  }

  #takeSnapshot(): boolean {
    this.#bytesSinceSnapshot = 0;
    return this.snapshots.take(this.endOffset, this.producers);
  }

  /**
   * Takes the snapshot that a crash or a full disk kept the last roll from taking. Once retention has deleted the
   * batches, nothing else remembers their producers. Returns false if it is still owed.
   */
  #catchUpOnRoll(): boolean {
    const isOwed = this.#active.sizeBytes === 0 && this.endOffset > 0 && this.folder.exists;
    return !isOwed || this.#takeSnapshot();
  }

  #reindex(segment: Segment, extent: Extent): void {
    const { disk } = this.context;
    if (!scanNow(disk, (read) => reindex(read, this, segment, extent))) {
      const damage = segment.damageAt(segment.sizeBytes);
      [segment.sizeBytes, segment.endOffset] = [extent.fileBytes, extent.endOffset];
      throw damage;
    }
    this.emit({ type: 'index-rebuilt', file: disk.locate(segment.path) });
  }

  #invalidate(): void {
    this.truncations++;
    this.tail.clear();
  }

  #deleteNewestFirst(segments: readonly Segment[]): void {
    for (const segment of segments.toReversed()) {
      segment.retired = true;
      if (this.folder.exists) this.folder.deleteSegment(segment.baseOffset);
    }
  }
}
