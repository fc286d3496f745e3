import { UserError } from '../../shared/user-error.ts';
import { DiskError, type Done, type FileSystem } from './file-system.ts';

/** Where bytes wait that were deleted or cut while they were pinned. */
const HOLDING = '.pinned';
const COPY_BYTES = 1 << 20;

interface Held {
  readonly sizeBytes: number;
  /** Where its first `intactBytes` are now. The rest were cut, and lie at the same positions in `spill`. */
  path: string;
  intactBytes: number;
  readonly spill: string;
}

export interface PinnedFile {
  readonly path: string;
  readonly sizeBytes: number;
  /** May return fewer bytes, but never none. */
  read(position: number, length: number): Buffer;
}

/**
 * Keeps files readable as they were at one moment, while their owners go on. An append costs nothing extra:
 * only what would destroy pinned bytes first moves them aside.
 */
export class PinnableFileSystem implements FileSystem {
  readonly #files: FileSystem;
  /** By their present paths. */
  readonly #held = new Map<string, Held>();
  #pin: { failure?: Error } | undefined;

  constructor(files: FileSystem) {
    this.#files = files;
    files.delete(HOLDING);
  }

  /** Every file under these folders, until `unpin`. */
  pin(folders: readonly string[]): PinnedFile[] {
    if (this.#pin) throw new UserError('A snapshot of this cluster is being taken already.');
    const files = folders.flatMap((folder) => this.#filesAt(folder));
    const pin = (this.#pin = {});
    return files.map(([path, sizeBytes], index) => {
      const held = { sizeBytes, path, intactBytes: sizeBytes, spill: `${HOLDING}/${index}` };
      this.#held.set(path, held);
      return { path, sizeBytes, read: (position, length) => this.#readHeld(pin, held, position, length) };
    });
  }

  /** Reading a pinned file then throws the reason. */
  unpin(reason: Error): void {
    if (!this.#pin) return;
    this.#pin.failure ??= reason;
    this.#pin = undefined;
    this.#held.clear();
    this.#files.delete(HOLDING);
  }

  list(folder: string): string[] {
    return this.#files.list(folder);
  }

  sizeOf(path: string): number | undefined {
    return this.#files.sizeOf(path);
  }

  makeFolder(folder: string): void {
    this.#files.makeFolder(folder);
  }

  write(path: string, position: number, chunks: readonly Buffer[]): void {
    if (this.#pin) this.#spill(path, position);
    this.#files.write(path, position, chunks);
  }

  truncate(path: string, sizeBytes: number): void {
    this.#spill(path, sizeBytes);
    this.#files.truncate(path, sizeBytes);
  }

  rename(from: string, to: string): void {
    // A rename that is bound to fail must leave its target alone.
    if (this.#pin && this.#exists(from)) this.#setAside(to);
    const moving = this.#heldAt(from);
    this.#files.rename(from, to);
    for (const held of moving) {
      this.#held.delete(held.path);
      held.path = to + held.path.slice(from.length);
      this.#held.set(held.path, held);
    }
  }

  delete(path: string): void {
    this.#setAside(path);
    this.#files.delete(path);
  }

  readNow(path: string, position: number, length: number): Buffer {
    return this.#files.readNow(path, position, length);
  }

  read(path: string, position: number, length: number, done: Done<Buffer>): void {
    this.#files.read(path, position, length, done);
  }

  flush(path: string, done: Done): void {
    this.#files.flush(path, done);
  }

  flushFolder(folder: string, done: Done): void {
    this.#files.flushFolder(folder, done);
  }

  discard(path: string, done: Done): void {
    this.#setAside(path);
    this.#files.discard(path, done);
  }

  #filesAt(path: string): [path: string, sizeBytes: number][] {
    const sizeBytes = this.#files.sizeOf(path);
    if (sizeBytes !== undefined) return [[path, sizeBytes]];
    return this.#files.list(path).flatMap((name) => this.#filesAt(`${path}/${name}`));
  }

  #exists(path: string): boolean {
    const at = path.lastIndexOf('/');
    return this.#files.list(path.slice(0, at)).includes(path.slice(at + 1));
  }

  #heldAt(path: string): Held[] {
    return this.#pin ? this.#filesAt(path).flatMap(([file]) => this.#held.get(file) ?? []) : [];
  }

  #readHeld({ failure }: { failure?: Error }, held: Held, position: number, length: number): Buffer {
    if (failure) throw failure;
    const [path, end] =
      position < held.intactBytes ? [held.path, held.intactBytes] : [held.spill, held.sizeBytes];
    const bytes = this.#files.readNow(path, position, Math.min(length, end - position));
    if (bytes.length === 0) throw new DiskError('EOF', path);
    return bytes;
  }

  #spill(path: string, fromBytes: number): void {
    const held = this.#held.get(path);
    if (!held || fromBytes >= held.intactBytes) return;
    this.#preserve(() => {
      for (let position = fromBytes; position < held.intactBytes; position += COPY_BYTES) {
        const length = Math.min(COPY_BYTES, held.intactBytes - position);
        this.#files.write(held.spill, position, [this.#files.readNow(path, position, length)]);
      }
      held.intactBytes = fromBytes;
    });
  }

  #setAside(path: string): void {
    for (const held of this.#heldAt(path)) {
      this.#preserve(() => {
        this.#held.delete(held.path);
        this.#files.rename(held.path, `${held.spill}.whole`);
        held.path = `${held.spill}.whole`;
      });
    }
  }

  /** A failure is the reader's, never the broker's. */
  #preserve(work: () => void): void {
    try {
      this.#files.makeFolder(HOLDING);
      work();
    } catch (error) {
      if (!(error instanceof DiskError)) throw error;
      if (this.#pin) this.#pin.failure ??= error;
    }
  }
}
