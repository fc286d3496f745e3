import fs from 'node:fs';
import { join } from 'node:path';
import { countBuffer } from './collector.ts';
import { FileHandles } from './file-handles.ts';
import { DiskError, type Done, type FileSystem } from './file-system.ts';

/** Leaves three quarters of the usual limit of 1,024 to sockets. */
const OPEN_FILES = 256;
/** Node has four threads for files. Flushes get three, and leave one to the rest of the program. */
const FLUSHES_AT_ONCE = 3;
/** Between two turns of the sockets. */
const READS_AT_ONCE = 4;

type Finish = (error?: unknown) => void;

/** Runs jobs in order, a few at a time, so that those waiting hold no file open. */
class Lane {
  readonly #waiting = new Set<() => void>();
  #free: number;

  constructor(width: number) {
    this.#free = width;
  }

  run(job: (finish: Finish) => void, done: Finish): void {
    const finish: Finish = (error) => {
      this.#free++;
      this.#next();
      done(error);
    };
    this.#waiting.add(() => {
      try {
        job(finish);
      } catch (error) {
        setImmediate(finish, error);
      }
    });
    this.#next();
  }

  #next(): void {
    const [begin] = this.#waiting;
    if (!begin || this.#free === 0) return;
    this.#waiting.delete(begin);
    this.#free--;
    begin();
  }
}

/** Real files. One serves all the brokers of a cluster, so that they share its bounds. */
export class NodeFileSystem implements FileSystem {
  readonly #root: string;
  readonly #handles: FileHandles;
  readonly #reads = new Lane(READS_AT_ONCE);
  readonly #flushes = new Lane(FLUSHES_AT_ONCE);
  readonly #guard: (event: () => void) => void;
  #closed = false;

  /** `guard` runs each report of finished work. */
  constructor(rootDir: string, guard = (event: () => void): void => event()) {
    this.#guard = guard;
    this.#root = rootDir;
    this.#handles = new FileHandles(rootDir, OPEN_FILES);
  }

  list(folder: string): string[] {
    try {
      return fs.readdirSync(this.#locate(folder)).sort();
    } catch (error) {
      const failure = toDiskError(error, folder);
      if (failure.code === 'ENOENT' || failure.code === 'ENOTDIR') return [];
      throw failure;
    }
  }

  sizeOf(path: string): number | undefined {
    const stats = attempt(path, () => fs.statSync(this.#locate(path), { throwIfNoEntry: false }));
    return stats?.isFile() ? stats.size : undefined;
  }

  makeFolder(folder: string): void {
    attempt(folder, () => fs.mkdirSync(this.#locate(folder), { recursive: true }));
  }

  write(path: string, position: number, chunks: readonly Buffer[]): void {
    attempt(path, () => {
      const { descriptor } = this.#handles.get(path, true);
      let written = chunks.length > 1 ? fs.writevSync(descriptor, chunks, position) : 0;
      // This writes a lone chunk, and the rest after a short write, which is how a full disk shows first.
      for (const chunk of chunks) {
        while (written < chunk.length)
          written += fs.writeSync(descriptor, chunk, written, chunk.length - written, position + written);
        written -= chunk.length;
        position += chunk.length;
      }
    });
  }

  truncate(path: string, sizeBytes: number): void {
    attempt(path, () => fs.ftruncateSync(this.#handles.get(path).descriptor, sizeBytes));
  }

  rename(from: string, to: string): void {
    this.#handles.close(from);
    this.#handles.close(to);
    attempt(from, () => fs.renameSync(this.#locate(from), this.#locate(to)));
  }

  delete(path: string): void {
    this.#handles.close(path);
    attempt(path, () => fs.rmSync(this.#locate(path), { recursive: true, force: true }));
  }

  readNow(path: string, position: number, length: number): Buffer {
    countBuffer(length);
    const bytes = Buffer.allocUnsafe(length);
    const read = attempt(path, () =>
      fs.readSync(this.#handles.get(path).descriptor, bytes, 0, length, position),
    );
    return bytes.subarray(0, read);
  }

  /** On this thread, as appends are: the way to another and back costs more than a read from the page cache. */
  read(path: string, position: number, length: number, done: Done<Buffer>): void {
    let bytes: Buffer;
    const job = (finish: Finish): void => {
      bytes = this.readNow(path, position, length);
      setImmediate(finish);
    };
    this.#queue(this.#reads, path, job, (error) => done(error ?? bytes));
  }

  flush(path: string, done: Done): void {
    const job = (finish: Finish): void => {
      const handle = this.#handles.get(path);
      handle.users++;
      fs.fdatasync(handle.descriptor, (error) => {
        this.#handles.release(handle);
        finish(error);
      });
    };
    this.#queue(this.#flushes, path, job, done);
  }

  flushFolder(folder: string, done: Done): void {
    const job = (finish: Finish): void => {
      // Windows cannot flush a folder. Its file system journals names by itself.
      if (process.platform === 'win32') return void setImmediate(finish);
      const descriptor = fs.openSync(this.#locate(folder), 'r');
      fs.fsync(descriptor, (error) => fs.close(descriptor, () => finish(error)));
    };
    this.#queue(this.#flushes, folder, job, done);
  }

  discard(path: string, done: Done): void {
    const job = (finish: Finish): void => {
      this.#handles.close(path);
      fs.rm(this.#locate(path), { recursive: true, force: true }, finish);
    };
    this.#queue(this.#flushes, path, job, done);
  }

  /** Closes every file. Work that has not begun is dropped, and no more is reported as done. */
  close(): void {
    this.#closed = true;
    this.#handles.closeAll();
  }

  #queue(lane: Lane, path: string, job: (finish: Finish) => void, done: (error?: DiskError) => void): void {
    lane.run(
      (finish) => this.#closed || job(finish),
      (error) => this.#closed || this.#guard(() => done(error ? toDiskError(error, path) : undefined)),
    );
  }

  #locate(path: string): string {
    return join(this.#root, path);
  }
}

function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw toDiskError(error, path);
  }
}

/** Anything but a failed system call is a bug of ours, and is thrown as it is. */
function toDiskError(error: unknown, path: string): DiskError {
  if (error instanceof DiskError) return error;
  const { code, errno } = error as NodeJS.ErrnoException;
  if (code === undefined || errno === undefined) throw error;
  return new DiskError(code, path);
}
