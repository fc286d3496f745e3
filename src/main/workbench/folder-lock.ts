import Sqlite from 'better-sqlite3';
import { mkdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../shared/user-error.ts';

const LOCK_FILE = 'brokerlab.lock';
/** Time for an owner that was just killed to be gone. */
const PATIENCE_MS = 1_000;

/**
 * One process's claim on a data folder. The operating system holds the lock of an open SQLite transaction,
 * so the claim ends with its owner, however that ends.
 */
export class FolderLock {
  readonly #dataDir: string;
  readonly #madeFolder: boolean;
  readonly #database: Sqlite.Database;

  constructor(dataDir: string) {
    this.#dataDir = dataDir;
    try {
      this.#madeFolder = mkdirSync(dataDir, { recursive: true, mode: 0o700 }) !== undefined;
      this.#database = lock(join(dataDir, LOCK_FILE));
    } catch (error) {
      const culprit = error instanceof Sqlite.SqliteError ? ` (${LOCK_FILE})` : '';
      throw new UserError(
        isBusy(error)
          ? `The data folder ${dataDir} is locked: it is in use by another Brokerlab. Stop that one, or choose another folder with --data.`
          : `Cannot use ${dataDir} as a data folder: ${(error as Error).message}${culprit}.`,
      );
    }
  }

  /** Takes the lock's file away too, and the folder if it was made for nothing. */
  release(): void {
    // Deleted while still locked, so that it is never the next owner's. Windows refuses, and keeps it.
    tidy(() => rmSync(join(this.#dataDir, LOCK_FILE)));
    this.#database.close();
    if (this.#madeFolder) tidy(() => rmdirSync(this.#dataDir));
  }
}

/** Only for other processes to ask. */
export function isFolderLocked(dataDir: string): boolean {
  let database: Sqlite.Database | undefined;
  try {
    database = new Sqlite(join(dataDir, LOCK_FILE), { readonly: true, timeout: 0 });
    database.pragma('user_version');
    return false;
  } catch (error) {
    // Nobody holds a file that is missing or damaged.
    return isBusy(error);
  } finally {
    database?.close();
  }
}

function lock(path: string): Sqlite.Database {
  const inode = (): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
  for (;;) {
    const database = new Sqlite(path, { timeout: PATIENCE_MS });
    const opened = inode();
    // The last owner may delete the file while we wait, and a lock on that one keeps nobody out.
    const isCurrent = (): boolean => opened !== undefined && inode() === opened;
    try {
      database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      if (isCurrent()) return database;
      database.close();
    } catch (error) {
      database.close();
      if (isCurrent()) throw error;
    }
  }
}

function isBusy(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY';
}

function tidy(remove: () => void): void {
  try {
    remove();
  } catch {
    // What stays behind does no harm.
  }
}
