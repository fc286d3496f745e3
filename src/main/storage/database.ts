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
