import { JOURNEY_TABLES } from '../../ledger/journeys/archive.ts';
import { LEDGER_TABLES } from '../../ledger/store.ts';
import { checkDatabase, openDatabase, type Database } from '../../storage/database.ts';
import { FUNCTION_TABLES } from '../producers/saved-functions.ts';

const CACHE_KIB = 2000;

const MIGRATIONS = [
  `CREATE TABLE actors (name TEXT PRIMARY KEY, kind TEXT NOT NULL, json TEXT NOT NULL) STRICT;
   CREATE TABLE sinks (
     group_id TEXT PRIMARY KEY, row_count INTEGER NOT NULL, repeat_count INTEGER NOT NULL
   ) STRICT;
   CREATE TABLE sink_rows (
     group_id TEXT NOT NULL, first_id INTEGER NOT NULL, last_id INTEGER NOT NULL, json TEXT NOT NULL,
     UNIQUE (group_id, last_id)
   ) STRICT;
   ${LEDGER_TABLES}`,
  FUNCTION_TABLES,
  `CREATE TABLE sink_totals (group_id TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;
   INSERT INTO sink_totals SELECT group_id, json_object(
     'writeCount', row_count, 'rowCount', row_count, 'repeatCount', repeat_count,
     'absorbedCount', 0, 'refusedCount', 0, 'offsets', json_object()
   ) FROM sinks;
   DROP TABLE sinks;`,
  `CREATE TABLE timeline (
     id INTEGER PRIMARY KEY, at_ms INTEGER NOT NULL, tone TEXT NOT NULL, en TEXT NOT NULL, zh TEXT NOT NULL
   ) STRICT;`,
  `CREATE TABLE sink_keys (
     group_id TEXT NOT NULL, identity TEXT NOT NULL, PRIMARY KEY (group_id, identity)
   ) STRICT, WITHOUT ROWID;`,
  JOURNEY_TABLES,
  `UPDATE sink_totals SET json = json_set(
     json, '$.keyCount', (SELECT count(*) FROM sink_keys WHERE sink_keys.group_id = sink_totals.group_id)
   );`,
];

/** Sinks and ledger share a database, so that one transaction saves both and they agree after any crash. */
export function openWorldDatabase(path: string): Database {
  const database = openDatabase(path, MIGRATIONS, 'NORMAL');
  // Sink rows stream through the cache, and would fill the default 16 MB for nothing.
  database.pragma(`cache_size = -${CACHE_KIB}`);
  return database;
}

export function checkWorldDatabase(path: string): void {
  checkDatabase(path, MIGRATIONS);
}
