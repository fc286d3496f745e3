import type { Disk } from '../../runtime/disk.ts';
import { DiskError } from '../../runtime/file-system.ts';
import { countWhile, type OnProbe } from './search.ts';

const ENTRIES_PER_PAGE = 256;
const NO_BYTES = Buffer.alloc(0);

/**
 * A sorted file of entries of one size. Changes stay in memory until `save`, which keeps them off the path
 * of an append. Lookups read single pages, so a long index costs no memory.
 */
export class IndexFile {
  readonly path: string;
  readonly #disk: Disk;
  readonly #entryBytes: number;
  /** Undefined while there is no file. */
  #fileBytes: number | undefined;
  /** How many of the file's entries still count. */
  #saved = 0;
  #unsaved = 0;
  #unsavedBytes = NO_BYTES;
  #page: Buffer = NO_BYTES;
  #pageStart = 0;

  constructor(disk: Disk, path: string, entryBytes: number) {
    this.#disk = disk;
    this.path = path;
    this.#entryBytes = entryBytes;
  }

  get count(): number {
    return this.#saved + this.#unsaved;
  }

  get exists(): boolean {
    return this.#fileBytes !== undefined;
  }

  /** Takes up the file, if there is one. Says whether it ends at the end of an entry. */
  open(): boolean {
    this.#fileBytes = this.#disk.sizeOf(this.path);
    this.#saved = Math.floor((this.#fileBytes ?? 0) / this.#entryBytes);
    return (this.#fileBytes ?? 0) % this.#entryBytes === 0;
  }

  /** Its entries are all new, and the next save replaces whatever file there is. */
  supersede(): void {
    this.#fileBytes = this.#disk.sizeOf(this.path);
  }

  entry(index: number): Buffer {
    const size = this.#entryBytes;
    if (index >= this.#saved) {
      const at = (index - this.#saved) * size;
      return this.#unsavedBytes.subarray(at, at + size);
    }
    if (index < this.#pageStart || (index - this.#pageStart + 1) * size > this.#page.length) {
      const start = index - (index % ENTRIES_PER_PAGE);
      const length = Math.min(ENTRIES_PER_PAGE, this.#saved - start) * size;
      const page = this.#disk.readNow(this.path, start * size, length);
      if (page.length < length) throw new DiskError('EOF', this.#disk.locate(this.path));
      [this.#page, this.#pageStart] = [page, start];
    }
    const at = (index - this.#pageStart) * size;
    return this.#page.subarray(at, at + size);
  }

  last(): Buffer | undefined {
    return this.count > 0 ? this.entry(this.count - 1) : undefined;
  }

  countWhile(passes: (entry: Buffer) => boolean, onProbe?: OnProbe): number {
    return countWhile(this.count, (index) => passes(this.entry(index)), onProbe);
  }

  /** Adds an entry, and returns its bytes for the caller to fill. */
  add(): Buffer {
    const end = ++this.#unsaved * this.#entryBytes;
    if (end > this.#unsavedBytes.length) this.#unsavedBytes = Buffer.concat([this.#unsavedBytes], 2 * end);
    return this.#unsavedBytes.subarray(end - this.#entryBytes, end);
  }

  /** Drops the entries from the first that fails the test. Says whether there were any. */
  keepWhile(passes: (entry: Buffer) => boolean): boolean {
    const last = this.last();
    if (!last || passes(last)) return false;
    this.keep(Math.min(this.countWhile(passes), this.count - 1));
    return true;
  }

  keep(count: number): void {
    this.#saved = Math.min(this.#saved, count);
    this.#unsaved = count - this.#saved;
    this.#page = NO_BYTES;
  }

  /** Brings the file up to date, creating it if need be. Says whether that changed it. */
  save(): boolean {
    const savedBytes = this.#saved * this.#entryBytes;
    if (this.#fileBytes === savedBytes && this.#unsaved === 0) return false;
    const added = this.#unsavedBytes.subarray(0, this.#unsaved * this.#entryBytes);
    if (!this.exists && added.length === 0) this.#disk.createEmpty(this.path);
    else if (savedBytes > 0 && savedBytes === this.#fileBytes)
      this.#disk.append(this.path, savedBytes, [added]);
    else {
      // Entries that were rebuilt may lie below the recovery point, where a power cut must not take them.
      const kept = savedBytes > 0 ? this.#disk.readNow(this.path, 0, savedBytes) : NO_BYTES;
      this.#disk.replace(this.path, Buffer.concat([kept, added]));
    }
    this.#fileBytes = savedBytes + added.length;
    this.#saved = this.count;
    this.#unsaved = 0;
    this.#unsavedBytes = NO_BYTES;
    return true;
  }
}
