import { crc32c } from '@node-rs/crc32';
import { readInt64, writeInt64 } from '../../protocol/bytes/int64.ts';
import { NO_TIMESTAMP } from '../../protocol/records/batch.ts';
import type { Disk } from '../../runtime/disk.ts';
import type { INDEX_EXTENSIONS } from './file-names.ts';
import { IndexFile } from './index-file.ts';
import type { OnProbe } from './search.ts';

/** Relative offset and position. */
const OFFSET_ENTRY_BYTES = 8;
/** Timestamp and relative offset. */
const TIME_ENTRY_BYTES = 12;
/** A version, then the four fields of an aborted transaction. */
const ABORT_ENTRY_BYTES = 34;
const CRC_BYTES = 4;

export interface AbortedTransaction {
  readonly producerId: number;
  readonly firstOffset: number;
  /** Of its marker. */
  readonly lastOffset: number;
  /** Every transaction that starts below this had ended by then. */
  readonly lastStableOffset: number;
}

/** Where to start reading. `lastOffset` is what the index says of the batch there, if it says anything. */
export interface Bookmark {
  readonly position: number;
  readonly lastOffset?: number;
}

interface TimeEntry {
  readonly lastOffset: number;
  readonly timestampMs: number;
}

const abortedAt = (entry: Buffer): number => readInt64(entry, 18);

/** The sparse offset and time indexes of a segment, and its list of aborted transactions. */
export class SegmentIndexes {
  /** Of the records in the segment, not only of those indexed. */
  maxTimestampMs = NO_TIMESTAMP;
  #offsetOfMaxTimestamp = 0;
  #indexedTimestampMs = NO_TIMESTAMP;
  #unindexedBytes = 0;
  readonly #baseOffset: number;
  readonly #offsets: IndexFile;
  readonly #times: IndexFile;
  readonly #aborts: IndexFile;
  /** One for each abort. A lost or wrong abort would deliver its records, and no read could notice. */
  readonly #abortCrcs: IndexFile;
  /** In the order in which they are saved. */
  readonly #files: readonly IndexFile[];

  constructor(
    disk: Disk,
    baseOffset: number,
    path: (extension: (typeof INDEX_EXTENSIONS)[number]) => string,
  ) {
    this.#baseOffset = baseOffset;
    this.#offsets = new IndexFile(disk, path('.index'), OFFSET_ENTRY_BYTES);
    this.#times = new IndexFile(disk, path('.timeindex'), TIME_ENTRY_BYTES);
    this.#aborts = new IndexFile(disk, path('.txnindex'), ABORT_ENTRY_BYTES);
    this.#abortCrcs = new IndexFile(disk, path('.txncrc'), CRC_BYTES);
    this.#files = [this.#aborts, this.#abortCrcs, this.#times, this.#offsets];
  }

  get exist(): boolean {
    return this.#files.some((file) => file.exists);
  }

  get counts(): { offsetEntries: number; timeEntries: number } {
    return { offsetEntries: this.#offsets.count, timeEntries: this.#times.count };
  }

  /** Takes up the files. Says whether they are there, and look right at a glance. */
  open(): boolean {
    const whole = this.#files.map((file) => file.open());
    return (
      !whole.includes(false) &&
      this.#offsets.exists &&
      this.#times.exists &&
      (this.#times.last()?.readInt32BE(8) ?? 0) >= 0 &&
      this.#abortsMatchCrcs()
    );
  }

  /** Takes in the next batch of the segment. */
  track(
    lastOffset: number,
    timestampMs: number,
    position: number,
    size: number,
    intervalBytes: number,
  ): void {
    if (timestampMs > this.maxTimestampMs) {
      this.maxTimestampMs = timestampMs;
      this.#offsetOfMaxTimestamp = lastOffset;
    }
    if (this.#unindexedBytes > intervalBytes) {
      const entry = this.#offsets.add();
      entry.writeInt32BE(lastOffset - this.#baseOffset, 0);
      entry.writeInt32BE(position, 4);
      this.indexMaxTimestamp();
      this.#unindexedBytes = 0;
    }
    this.#unindexedBytes += size;
  }

  indexMaxTimestamp(): void {
    if (this.maxTimestampMs <= this.#indexedTimestampMs) return;
    const entry = this.#times.add();
    writeInt64(entry, this.maxTimestampMs, 0);
    entry.writeInt32BE(this.#offsetOfMaxTimestamp - this.#baseOffset, 8);
    this.#indexedTimestampMs = this.maxTimestampMs;
  }

  addAborted({ producerId, firstOffset, lastOffset, lastStableOffset }: AbortedTransaction): void {
    const entry = this.#aborts.add();
    entry.writeInt16BE(0, 0);
    [producerId, firstOffset, lastOffset, lastStableOffset].forEach((field, index) =>
      writeInt64(entry, field, 2 + 8 * index),
    );
    this.#abortCrcs.add().writeUInt32BE(crc32c(entry));
  }

  /** Kafka keeps the time index's last slot for the entry that a roll adds. */
  isFull(maxBytes: number): boolean {
    return (
      (this.#offsets.count + 1) * OFFSET_ENTRY_BYTES > maxBytes ||
      (this.#times.count + 2) * TIME_ENTRY_BYTES > maxBytes
    );
  }

  /** At or before the batch that holds the offset. */
  bookmarkFor(offset: number, onProbe?: OnProbe): Bookmark {
    const count = this.#offsets.countWhile(
      (entry) => this.#baseOffset + entry.readInt32BE(0) <= offset,
      onProbe,
    );
    return count > 0 ? this.offsetEntry(count - 1) : { position: 0 };
  }

  offsetEntry(index: number): Required<Bookmark> {
    const entry = this.#offsets.entry(index);
    return { position: entry.readUInt32BE(4), lastOffset: this.#baseOffset + entry.readInt32BE(0) };
  }

  timeEntry(index: number): TimeEntry {
    const entry = this.#times.entry(index);
    return { lastOffset: this.#baseOffset + entry.readInt32BE(8), timestampMs: readInt64(entry, 0) };
  }

  /** The last entry that is older than the timestamp, as is every record up to it. */
  timeEntryBefore(timestampMs: number): TimeEntry | undefined {
    const count = this.#times.countWhile((entry) => readInt64(entry, 0) < timestampMs);
    const entry = count > 0 ? this.timeEntry(count - 1) : undefined;
    return entry && entry.lastOffset <= this.#offsetOfMaxTimestamp ? entry : undefined;
  }

  /** Those whose marker lies at or after the offset, in the order of their markers. */
  *abortedFrom(offset: number): Generator<AbortedTransaction> {
    const aborts = this.#aborts;
    for (let index = aborts.countWhile((entry) => abortedAt(entry) < offset); index < aborts.count; index++) {
      const entry = aborts.entry(index);
      yield {
        producerId: readInt64(entry, 2),
        firstOffset: readInt64(entry, 10),
        lastOffset: abortedAt(entry),
        lastStableOffset: readInt64(entry, 26),
      };
    }
  }

  /** Drops the entries from the offset on, and says whether there were any. Tracking resumes at the last left. */
  cut(offset: number): boolean {
    const relative = offset - this.#baseOffset;
    const dropped = [
      this.#offsets.keepWhile((entry) => entry.readInt32BE(0) < relative),
      this.#times.keepWhile((entry) => entry.readInt32BE(8) < relative),
      this.#aborts.keepWhile((entry) => abortedAt(entry) < offset),
    ];
    this.#abortCrcs.keep(Math.min(this.#abortCrcs.count, this.#aborts.count));
    const newest = this.#times.last();
    this.maxTimestampMs = this.#indexedTimestampMs = newest ? readInt64(newest, 0) : NO_TIMESTAMP;
    this.#offsetOfMaxTimestamp = this.#baseOffset + (newest?.readInt32BE(8) ?? 0);
    this.#unindexedBytes = 0;
    return dropped.includes(true);
  }

  supersedeFiles(): void {
    for (const file of this.#files) file.supersede();
  }

  clear(): void {
    for (const file of this.#files) file.keep(0);
    this.cut(this.#baseOffset);
  }

  /** The offset index goes last: while it is missing, the next start rebuilds them all. */
  save(onChanged: (path: string) => void): void {
    for (const file of this.#files) {
      const isNeeded = file === this.#offsets || file === this.#times || file.exists || file.count > 0;
      if (isNeeded && file.save() && file.count > 0) onChanged(file.path);
    }
  }

  #abortsMatchCrcs(): boolean {
    if (this.#aborts.count !== this.#abortCrcs.count) return false;
    for (let index = 0; index < this.#aborts.count; index++)
      if (crc32c(this.#aborts.entry(index)) !== this.#abortCrcs.entry(index).readUInt32BE()) return false;
    return true;
  }
}
