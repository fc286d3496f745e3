import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import type { FileRef } from '../../shared/api/files.ts';
import { UserError } from '../../shared/user-error.ts';

/** Files on their way to or from a page, and other scratch files. None outlives a launch. */
export class Transfers {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'transfers.brokerlab');
    this.clear();
  }

  /** Where a file is, and what its user calls it. */
  locate(file: FileRef): { path: string; name: string } {
    if ('transferId' in file) return { path: this.pathOf(file.transferId), name: file.name };
    if (!isAbsolute(file.path)) throw new UserError(`The path ${file.path} is not absolute.`);
    return { path: file.path, name: file.path };
  }

  /** The id must be a UUID. Without one, a new path. */
  pathOf(transferId: string = randomUUID()): string {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    return join(this.#folder, transferId);
  }

  discard(transferId: string): Promise<void> {
    return rm(join(this.#folder, transferId), { force: true });
  }

  clear(): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
