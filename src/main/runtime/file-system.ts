/** Want of room, want of file handles, and a file that another program holds on Windows. */
const PASSING = ['ENOSPC', 'EDQUOT', 'EMFILE', 'ENFILE', 'EBUSY', 'EPERM'];

/** A failure of the disk or the operating system, with its POSIX code. */
export class DiskError extends Error {
  override readonly name = 'DiskError';
  readonly code: string;

  constructor(code: string, path: string) {
    super(code === 'ENOSPC' ? `There is no room on the disk for ${path}.` : `${path} failed with ${code}.`);
    this.code = code;
  }

  /** It passes by itself, and says nothing about what is stored. */
  get isPassing(): boolean {
    return PASSING.includes(this.code);
  }
}

/** Never called inside the call that was given it. */
export type Done<T = void> = (result: T | DiskError) => void;

/** Files under one root, by paths joined with `/`. Whatever fails throws a DiskError, or passes one to `done`. */
export interface FileSystem {
  /** Sorted names. Empty if the path is not a folder. */
  list(folder: string): string[];
  /** Undefined if there is no such file. */
  sizeOf(path: string): number | undefined;
  /** Makes its parents too. */
  makeFolder(folder: string): void;
  /** Creates the file if need be. A failure may leave part of the chunks written. */
  write(path: string, position: number, chunks: readonly Buffer[]): void;
  truncate(path: string, sizeBytes: number): void;
  /** Of a file or a folder. A file takes the place of one that has the new name. */
  rename(from: string, to: string): void;
  /** A file, or a folder with all that it holds. It need not exist. */
  delete(path: string): void;
  /** Returns fewer bytes where the file ends first. */
  readNow(path: string, position: number, length: number): Buffer;

  read(path: string, position: number, length: number, done: Done<Buffer>): void;
  flush(path: string, done: Done): void;
  /** Makes the folder's list of names durable. */
  flushFolder(folder: string, done: Done): void;
  /** As `delete`, for what may be large. */
  discard(path: string, done: Done): void;
}
