import { DiskError, type Done, type FileSystem } from './file-system.ts';
import type { Process } from './process.ts';
import { wait, type Task } from './task.ts';

/** What a replacement is called until it is whole. */
export const TEMPORARY_SUFFIX = '.tmp';

interface Unflushed {
  sizeBytes: number;
  durableBytes: number;
}

/**
 * One broker's disk, which outlives the broker's process. Paths are relative to its folder.
 * Appended bytes are durable once flushed. Names, truncations and replaced files are durable at once.
 */
export class Disk {
  readonly fileSystem: FileSystem;
  readonly folder: string;
  /** The disk-full fault. What takes no room still works: deleting, cutting, renaming, an empty file. */
  full = false;
  /** Only files that a power cut would shorten are here. */
  readonly #unflushed = new Map<string, Unflushed>();

  constructor(fileSystem: FileSystem, folder: string) {
    this.fileSystem = fileSystem;
    this.folder = folder;
  }

  isEmpty(): boolean {
    return this.list('').length === 0;
  }

  list(folder: string): string[] {
    return this.fileSystem.list(this.locate(folder));
  }

  sizeOf(path: string): number | undefined {
    return this.fileSystem.sizeOf(this.locate(path));
  }

  makeFolder(folder: string): void {
    this.#requireRoom(folder);
    this.fileSystem.makeFolder(this.locate(folder));
  }

  createEmpty(path: string): void {
    this.fileSystem.write(this.locate(path), 0, []);
  }

  /** Writes all of the chunks or none. The caller knows the file's size, which saves a system call. */
  append(path: string, sizeBytes: number, chunks: readonly Buffer[]): void {
    this.#requireRoom(path);
    try {
      this.fileSystem.write(this.locate(path), sizeBytes, chunks);
    } catch (error) {
      if (this.sizeOf(path)) this.fileSystem.truncate(this.locate(path), sizeBytes);
      throw error;
    }
    let file = this.#unflushed.get(path);
    if (!file) this.#unflushed.set(path, (file = { sizeBytes, durableBytes: sizeBytes }));
    for (const chunk of chunks) file.sizeBytes += chunk.length;
  }

  /** For a small file. After a crash it holds either the old content or the new. */
  replace(path: string, content: Buffer | string): void {
    const temporary = path + TEMPORARY_SUFFIX;
    const bytes = Buffer.from(content);
    this.#requireRoom(path);
    this.fileSystem.write(this.locate(temporary), 0, [bytes]);
    // A failed attempt may have left a longer one.
    this.fileSystem.truncate(this.locate(temporary), bytes.length);
    this.rename(temporary, path);
  }

  truncate(path: string, sizeBytes: number): void {
    this.fileSystem.truncate(this.locate(path), sizeBytes);
    const file = this.#unflushed.get(path);
    // A new record, so that a flush under way does not vouch for what is written next.
    if (file) this.#unflushed.set(path, { sizeBytes, durableBytes: Math.min(file.durableBytes, sizeBytes) });
  }

  rename(from: string, to: string): void {
    this.fileSystem.rename(this.locate(from), this.locate(to));
    this.#unflushed.delete(to);
    this.#retrack(from, to);
  }

  renameFolder(from: string, to: string): void {
    const names = this.list(from);
    this.fileSystem.rename(this.locate(from), this.locate(to));
    for (const name of names) this.#retrack(`${from}/${name}`, `${to}/${name}`);
  }

  /** A file, or a folder that holds no log. It need not exist. */
  delete(path: string): void {
    this.fileSystem.delete(this.locate(path));
    this.#unflushed.delete(path);
  }

  /** Deletes a file or a folder of files, which may be large. */
  *discard(process: Process, path: string): Task {
    this.#unflushed.delete(path);
    for (const name of this.list(path)) this.#unflushed.delete(`${path}/${name}`);
    yield* event<void>(process, (done) => this.fileSystem.discard(this.locate(path), done));
  }

  /** For a few bytes that are likely to be in the page cache. */
  readNow(path: string, position: number, length: number): Buffer {
    return this.fileSystem.readNow(this.locate(path), position, length);
  }

  /** All of a small file, or undefined if it does not exist. */
  readWhole(path: string): Buffer | undefined {
    const sizeBytes = this.sizeOf(path);
    return sizeBytes === undefined ? undefined : this.readNow(path, 0, sizeBytes);
  }

  read(process: Process, path: string, position: number, length: number): Task<Buffer> {
    return event(process, (done) => this.fileSystem.read(this.locate(path), position, length, done));
  }

  /** Makes durable what the file holds now. It goes through even if the process dies meanwhile. */
  flush(process: Process, path: string): Task {
    return event(process, (done) => {
      const file = this.#unflushed.get(path);
      const sizeBytes = file?.sizeBytes ?? 0;
      this.fileSystem.flush(this.locate(path), (error) => {
        if (!error && file && file === this.#unflushed.get(path)) {
          file.durableBytes = Math.max(file.durableBytes, sizeBytes);
          if (file.durableBytes === file.sizeBytes) this.#unflushed.delete(path);
        }
        done(error);
      });
    });
  }

  flushFolder(process: Process, folder: string): Task {
    return event(process, (done) => this.fileSystem.flushFolder(this.locate(folder), done));
  }

  /** For each file that a power cut would shorten. */
  durableBytes(): [path: string, durableBytes: number][] {
    return [...this.#unflushed].map(([path, { durableBytes }]) => [path, durableBytes]);
  }

  /** Makes a copy of a disk as open to a power cut as the original was. */
  restoreDurableBytes(files: readonly (readonly [path: string, durableBytes: number])[]): void {
    for (const [path, durableBytes] of files) {
      const sizeBytes = this.sizeOf(path) ?? 0;
      if (sizeBytes > durableBytes) this.#unflushed.set(path, { sizeBytes, durableBytes });
    }
  }

  /** The worst case: the operating system had written back nothing by itself. */
  powerCut(): void {
    for (const [path, { durableBytes }] of this.#unflushed) {
      if ((this.sizeOf(path) ?? 0) > durableBytes) this.fileSystem.truncate(this.locate(path), durableBytes);
    }
    this.#unflushed.clear();
  }

  wipe(): void {
    this.remove();
    this.fileSystem.makeFolder(this.folder);
  }

  remove(): void {
    this.#unflushed.clear();
    this.fileSystem.delete(this.folder);
  }

  /** The path as the file system and its users know it. */
  locate(path: string): string {
    return path === '' ? this.folder : `${this.folder}/${path}`;
  }

  #requireRoom(path: string): void {
    if (this.full) throw new DiskError('ENOSPC', this.locate(path));
  }

  #retrack(from: string, to: string): void {
    const file = this.#unflushed.get(from);
    if (file) this.#unflushed.set(to, file);
    this.#unflushed.delete(from);
  }
}

function* event<T>(process: Process, begin: (done: Done<T>) => void): Task<T> {
  const result = yield* wait<T | DiskError>((resume) =>
    begin((outcome) => process.deliver(() => resume(outcome))),
  );
  if (result instanceof DiskError) throw result;
  return result;
}
