import type { Clock } from './clock.ts';
import { DiskError, type Done, type FileSystem } from './file-system.ts';

const READ_MS = 0.2;
const FLUSH_MS = 1;
const NO_BYTES = Buffer.alloc(0);

class File {
  /** Longer than `size`, so that most appends need no new buffer. */
  bytes = NO_BYTES;
  size = 0;
}

type Folder = Map<string, Folder | File>;

/** Files in memory, for a simulated cluster. Slow work takes a little time on its clock. */
export class MemoryFileSystem implements FileSystem {
  readonly #clock: Clock;
  readonly #root: Folder = new Map();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  list(folder: string): string[] {
    const entry = this.#find(folder);
    return entry instanceof Map ? [...entry.keys()].sort() : [];
  }

  sizeOf(path: string): number | undefined {
    const entry = this.#find(path);
    return entry instanceof File ? entry.size : undefined;
  }

  makeFolder(folder: string): void {
    if (this.#find(folder)) return;
    this.makeFolder(parentOf(folder));
    this.#put(folder, new Map());
  }

  write(path: string, position: number, chunks: readonly Buffer[]): void {
    const file = this.#find(path) ?? this.#put(path, new File());
    if (!(file instanceof File)) throw new DiskError('EISDIR', path);
    const end = chunks.reduce((sum, chunk) => sum + chunk.length, position);
    if (end > file.bytes.length) {
      const grown = Buffer.allocUnsafe(Math.max(end, 2 * file.size));
      file.bytes.copy(grown, 0, 0, file.size);
      file.bytes = grown;
    }
    if (position > file.size) file.bytes.fill(0, file.size, position);
    for (const chunk of chunks) position += chunk.copy(file.bytes, position);
    file.size = Math.max(file.size, end);
  }

  truncate(path: string, sizeBytes: number): void {
    const file = this.#file(path);
    file.size = Math.min(file.size, sizeBytes);
  }

  rename(from: string, to: string): void {
    const entry = this.#find(from);
    if (!entry) throw new DiskError('ENOENT', from);
    this.#put(to, entry);
    this.delete(from);
  }

  delete(path: string): void {
    const parent = this.#find(parentOf(path));
    if (parent instanceof Map) parent.delete(nameOf(path));
  }

  readNow(path: string, position: number, length: number): Buffer {
    const { bytes, size } = this.#file(path);
    return Buffer.from(bytes.subarray(position, Math.min(size, position + length)));
  }

  read(path: string, position: number, length: number, done: Done<Buffer>): void {
    this.#clock.after(READ_MS, () =>
      done(this.#find(path) ? this.readNow(path, position, length) : new DiskError('ENOENT', path)),
    );
  }

  flush(_path: string, done: Done): void {
    this.#clock.after(FLUSH_MS, done);
  }

  flushFolder(folder: string, done: Done): void {
    this.flush(folder, done);
  }

  discard(path: string, done: Done): void {
    this.delete(path);
    this.#clock.soon(done);
  }

  #find(path: string): Folder | File | undefined {
    let entry: Folder | File | undefined = this.#root;
    for (const name of path.split('/')) if (name) entry = entry instanceof Map ? entry.get(name) : undefined;
    return entry;
  }

  #file(path: string): File {
    const entry = this.#find(path);
    if (!(entry instanceof File)) throw new DiskError('ENOENT', path);
    return entry;
  }

  #put(path: string, entry: Folder | File): Folder | File {
    const parent = this.#find(parentOf(path));
    if (!(parent instanceof Map)) throw new DiskError('ENOENT', path);
    parent.set(nameOf(path), entry);
    return entry;
  }
}

const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
