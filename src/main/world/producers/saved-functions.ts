import type { SavedFunction } from '../../../shared/actors/producer.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Database } from '../../storage/database.ts';

const MAX_FUNCTIONS = 200;

export const FUNCTION_TABLES = `CREATE TABLE functions (
  kind TEXT NOT NULL, name TEXT NOT NULL, code TEXT NOT NULL, PRIMARY KEY (kind, name)
) STRICT;`;

export function listFunctions(database: Database): SavedFunction[] {
  return database.prepare<[], SavedFunction>('SELECT kind, name, code FROM functions ORDER BY name').all();
}

/** The code need not load, so that a draft can be kept. */
export function saveFunction(database: Database, { kind, name, code }: SavedFunction): void {
  const others = database.prepare<[string, string], number>(
    'SELECT count(*) FROM functions WHERE (kind, name) != (?, ?)',
  );
  if ((others.pluck().get(kind, name) ?? 0) >= MAX_FUNCTIONS)
    throw new UserError(`A cluster keeps at most ${MAX_FUNCTIONS} functions. Delete one first.`);
  database.prepare('INSERT OR REPLACE INTO functions VALUES (?, ?, ?)').run(kind, name, code);
}

export function deleteFunction(database: Database, { kind, name }: Omit<SavedFunction, 'code'>): void {
  const { changes } = database.prepare('DELETE FROM functions WHERE kind = ? AND name = ?').run(kind, name);
  if (changes === 0) throw new UserError(`There is no saved ${kind} named ${name}.`);
}
