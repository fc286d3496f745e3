import { closeSync, constants, openSync } from 'node:fs';
import { join } from 'node:path';

/** Closed at once when the limit is reached, so that finding the oldest is seldom needed. */
const DROPPED_SHARE = 1 / 8;

export interface Handle {
  readonly descriptor: number;
  /** The cache counts as one user, and each operation under way as another. The last one closes it. */
  users: number;
  /** Higher for a later use. */
  lastUse: number;
}

/** Keeps the most recently used files open, and no more than a fixed number of them. */
export class FileHandles {
  readonly #root: string;
  readonly #limit: number;
  readonly #handles = new Map<string, Handle>();
  #uses = 0;

  constructor(root: string, limit: number) {
    this.#root = root;
    this.#limit = limit;
  }

  /** Good until the next call. Work that outlasts that must add itself to `users`, and `release` it. */
  get(path: string, create = false): Handle {
    const handle = this.#handles.get(path) ?? this.#open(path, create);
    handle.lastUse = ++this.#uses;
    return handle;
  }

  release(handle: Handle): void {
    if (--handle.users === 0) closeSync(handle.descriptor);
  }

  /** Closes the file, or every file in the folder. Windows cannot move or delete what is open. */
  close(path: string): void {
    if (this.#drop(path)) return;
    const prefix = `${path}/`;
    for (const open of this.#handles.keys()) if (open.startsWith(prefix)) this.#drop(open);
  }

  closeAll(): void {
    for (const path of this.#handles.keys()) this.#drop(path);
  }

  #open(path: string, create: boolean): Handle {
    if (this.#handles.size >= this.#limit) this.#dropOldest();
    const flags = constants.O_RDWR | (create ? constants.O_CREAT : 0);
    try {
      const handle = { descriptor: openSync(join(this.#root, path), flags), users: 1, lastUse: 0 };
      this.#handles.set(path, handle);
      return handle;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EMFILE' || this.#handles.size === 0) throw error;
      // Sockets have taken the rest of the process's allowance, so make do with fewer.
      this.closeAll();
      return this.#open(path, create);
    }
  }

  #dropOldest(): void {
    const byAge = [...this.#handles].sort(([, a], [, b]) => a.lastUse - b.lastUse);
    for (const [path] of byAge.slice(0, Math.ceil(this.#limit * DROPPED_SHARE))) this.#drop(path);
  }

  #drop(path: string): boolean {
    const handle = this.#handles.get(path);
    if (handle) this.release(handle);
    return this.#handles.delete(path);
  }
}
