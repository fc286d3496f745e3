import type { PartitionRef, ProducedBatch } from '../../shared/events/cluster.ts';
import type { RecordRange } from '../../shared/ledger/findings.ts';
import type { Clock } from '../runtime/clock.ts';

const MIB = 1024 * 1024;
const HALF_BYTES = 4 * MIB;
/** What a batch costs to keep, beside its bytes. */
const OVERHEAD_BYTES = 300;
/** Copying every batch of a heavy load would slow the brokers, so past this rate contents go unrecorded. */
const BYTES_PER_SECOND = HALF_BYTES;

interface Entry extends RecordRange {
  readonly topicId: string;
  readonly partition: number;
  readonly position: number;
  readonly sizeBytes: number;
}

interface Half {
  buffer: Buffer;
  readonly entries: Entry[];
  usedBytes: number;
}

export interface RecentBatch {
  /** The same object for as long as the window has the batch. */
  readonly range: RecordRange;
  /** Good until the next batch is added. */
  readonly bytes: Buffer;
}

const emptyHalf = (buffer: Buffer = Buffer.alloc(0)): Half => ({ buffer, entries: [], usedBytes: 0 });

/** Copies of the batches that were appended last. When the newer half is full, it takes over the older's buffer. */
export class RecentBatches {
  readonly #clock: Clock;
  #older = emptyHalf();
  #newer = emptyHalf();
  #second = 0;
  #bytesThisSecond = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  add({ replica: { topicId, partition }, leaderEpoch, startOffset, endOffset, bytes }: ProducedBatch): void {
    const second = Math.floor(this.#clock.nowMs() / 1000);
    if (second !== this.#second) [this.#second, this.#bytesThisSecond] = [second, 0];
    const sizeBytes = bytes.length;
    if ((this.#bytesThisSecond += sizeBytes + OVERHEAD_BYTES) > BYTES_PER_SECOND) return;
    if (this.#newer.usedBytes + sizeBytes + (this.#newer.entries.length + 1) * OVERHEAD_BYTES > HALF_BYTES)
      [this.#older, this.#newer] = [this.#newer, emptyHalf(this.#older.buffer)];
    const half = this.#newer;
    const position = half.usedBytes;
    if ((half.usedBytes += sizeBytes) > half.buffer.length)
      half.buffer = Buffer.concat([half.buffer], Math.min(HALF_BYTES, 2 * half.usedBytes));
    half.buffer.set(bytes, position);
    half.entries.push({ topicId, partition, leaderEpoch, startOffset, endOffset, position, sizeBytes });
  }

  /** Oldest first. */
  of({ topicId, partition }: PartitionRef, isWanted: (range: RecordRange) => boolean): RecentBatch[] {
    return [this.#older, this.#newer].flatMap(({ buffer, entries }) =>
      entries
        .filter((entry) => entry.partition === partition && entry.topicId === topicId && isWanted(entry))
        .map((range) => ({
          range,
          bytes: buffer.subarray(range.position, range.position + range.sizeBytes),
        })),
    );
  }
}
