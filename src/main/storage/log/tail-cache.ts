import { baseOffsetOf, lastOffsetOf } from '../../protocol/records/batch.ts';
import type { FileSystem } from '../../runtime/file-system.ts';
import type { ReadLimits, ReadResult } from './cold-read.ts';
import { countWhile } from './search.ts';

/**
 * Replicas share a batch's buffer, yet each is charged for it, so the memory held is a third of this or so.
 * More would keep batches until only a full collection could free them, which costs more than reading them back.
 */
const BUDGET_BYTES = 8 * 1024 * 1024;
/** What a batch costs beyond its bytes. It bounds the number of small ones. */
const OVERHEAD_BYTES = 512;

interface Entry {
  readonly owner: TailCache;
  /** Unset once evicted. */
  batch: Buffer | undefined;
  readonly endOffset: number;
  /** Of the owner's earlier batches. */
  readonly bytesBefore: number;
  younger: Entry | undefined;
}

/** The entries of all logs, oldest first. */
interface Queue {
  oldest?: Entry;
  youngest?: Entry;
  usedBytes: number;
}

/** One queue for each cluster, not one for all, or a simulation would depend on what runs beside it. */
const queues = new WeakMap<FileSystem, Queue>();

/** The batches last written to a log, from which followers and tailing consumers are served. */
export class TailCache {
  readonly #queue: Queue;
  #entries: Entry[] = [];
  /** Entries below this index have been evicted. */
  #first = 0;
  #startOffset = Infinity;
  #totalBytes = 0;

  constructor(fileSystem: FileSystem) {
    this.#queue = queues.get(fileSystem) ?? { usedBytes: 0 };
    queues.set(fileSystem, this.#queue);
  }

  add(batch: Buffer): void {
    const queue = this.#queue;
    const endOffset = lastOffsetOf(batch) + 1;
    const entry: Entry = { owner: this, batch, endOffset, bytesBefore: this.#totalBytes, younger: undefined };
    if (this.#startOffset === Infinity) this.#startOffset = baseOffsetOf(batch);
    this.#entries.push(entry);
    this.#totalBytes += batch.length;

    if (queue.youngest) queue.youngest.younger = entry;
    queue.youngest = entry;
    queue.oldest ??= entry;
    queue.usedBytes += batch.length + OVERHEAD_BYTES;
    while (queue.usedBytes > BUDGET_BYTES && queue.oldest?.batch) {
      const evicted: Entry = queue.oldest;
      queue.usedBytes -= queue.oldest.batch.length + OVERHEAD_BYTES;
      queue.oldest = evicted.younger;
      evicted.owner.#evict(evicted);
    }
  }

  /** Its batches stay charged to the budget until their turn comes. */
  clear(): void {
    this.#entries = [];
    this.#first = 0;
    this.#startOffset = Infinity;
  }

  /** Undefined if the offset is older than what is held. */
  read(offset: number, { maxBytes, endOffset, minOneBatch }: ReadLimits): ReadResult | undefined {
    if (offset < this.#startOffset) return undefined;
    const result: ReadResult = { chunks: [], nextOffset: offset };
    for (let index = this.#indexOf(offset), bytes = 0; ; index++) {
      const entry = this.#entries[index];
      if (!entry?.batch) return result;
      if (entry.endOffset > endOffset) {
        if (baseOffsetOf(entry.batch) >= endOffset) result.nextOffset = endOffset;
        return result;
      }
      bytes += entry.batch.length;
      if (bytes > maxBytes && (result.chunks.length > 0 || !minOneBatch)) return result;
      result.chunks.push(entry.batch);
      result.nextOffset = entry.endOffset;
    }
  }

  /** Undefined if the offset is older than what is held. */
  bytesFrom(offset: number, endOffset: number): number | undefined {
    if (offset < this.#startOffset) return undefined;
    const bytesBefore = (at: number) => this.#entries[this.#indexOf(at)]?.bytesBefore ?? this.#totalBytes;
    return bytesBefore(endOffset) - bytesBefore(offset);
  }

  /** Of the first batch that ends after the offset. */
  #indexOf(offset: number): number {
    return countWhile(this.#entries.length, (index) => (this.#entries[index]?.endOffset ?? 0) <= offset);
  }

  #evict(entry: Entry): void {
    entry.batch = entry.younger = undefined;
    if (this.#entries[this.#first] !== entry) return;
    this.#startOffset = entry.endOffset;
    if (2 * ++this.#first < this.#entries.length) return;
    this.#entries = this.#entries.slice(this.#first);
    this.#first = 0;
  }
}
