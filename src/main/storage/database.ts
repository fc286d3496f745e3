import Sqlite from 'better-sqlite3';
import { UserError } from '../../shared/user-error.ts';

export type Database = Sqlite.Database;

/** The path of a database that lives only as long as its simulated cluster. */
export const IN_MEMORY = ':memory:';

/**
 * Opens a database and brings its schema up to date. Migration i takes `user_version` from i to i + 1,
 * so a released migration never changes: add another.
 */
export function openDatabase(path: string, migrations: readonly string[], sync: 'FULL' | 'NORMAL'): Database {
  const database = new Sqlite(path);
  try {
    const version = database.pragma('user_version', { simple: true }) as number;
    if (version > migrations.length) throw new UserError(`${path} was written by a newer Brokerlab.`);
    database.pragma('journal_mode = WAL');
    database.pragma(`synchronous = ${sync}`);
    database.pragma('foreign_keys = ON');
    if (version < migrations.length) {
      database.transaction(() => {
        for (const migration of migrations.slice(version)) database.exec(migration);
        database.pragma(`user_version = ${migrations.length}`);
      })();
    }
    return database;
  } catch (error) {
    database.close();
    throw error instanceof Sqlite.SqliteError
      ? new UserError(`Cannot open ${path}: ${error.message}.`)
      : error;
  }
}

/** Writes the database as it is now to a new file, leaving out whatever was deleted from it. */
export function copyDatabase(database: Database, path: string): void {
  try {
    database.prepare('VACUUM INTO ?').run(path);
  } catch (error) {
    throw error instanceof Sqlite.SqliteError
      ? new UserError(`Cannot write ${path}: ${error.message}.`)
      : error;
  }
}

/** For a file from elsewhere: throws unless it is sound and has our tables alone, with no trigger or view. */
export function checkDatabase(path: string, migrations: readonly string[]): void {
  const theirs = new Sqlite(path, { readonly: true });
  const ours = new Sqlite(IN_MEMORY);
  const schemaOf = (database: Database): string =>
    JSON.stringify(database.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all());
  try {
    const version = theirs.pragma('user_version', { simple: true }) as number;
    if (version > migrations.length) throw new Error('it was written by a newer Brokerlab');
    for (const migration of migrations.slice(0, version)) ours.exec(migration);
    if (schemaOf(theirs) !== schemaOf(ours)) throw new Error("its tables are not Brokerlab's");
    const verdict = theirs.pragma('quick_check', { simple: true }) as string;
    if (verdict !== 'ok') throw new Error(verdict);
  } finally {
    ours.close();
    theirs.close();
  }
}
