import Sqlite from 'better-sqlite3';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../shared/user-error.ts';

/** It stays empty, and is never deleted: a process waiting on the old file would then lock nothing. */
const LOCK_FILE = 'brokerlab.lock';
/** Time for an owner that was just killed to be gone. */
const PATIENCE_MS = 1_000;

export interface FolderLock {
  release(): void;
}

/**
 * Claims a data folder, making it if need be. The operating system holds the lock for an open SQLite
 * transaction, so it ends with its owner, however that ends.
 */
export function lockFolder(dataDir: string): FolderLock {
  let database: Sqlite.Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    database = new Sqlite(join(dataDir, LOCK_FILE), { timeout: PATIENCE_MS });
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return { release: () => database?.close() };
  } catch (error) {
    database?.close();
    throw new UserError(
      isBusy(error)
        ? `The data folder ${dataDir} is in use by another Brokerlab. Stop that one, or choose another folder with --data.`
        : `Cannot use ${dataDir} as a data folder: ${(error as Error).message}.`,
    );
  }
}

/** For other processes to ask. */
export function isFolderLocked(dataDir: string): boolean {
  const path = join(dataDir, LOCK_FILE);
  if (!existsSync(path)) return false;
  const database = new Sqlite(path, { readonly: true, timeout: 0 });
  try {
    database.pragma('user_version');
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  } finally {
    database.close();
  }
}

function isBusy(error: unknown): boolean {
  return error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY';
}
