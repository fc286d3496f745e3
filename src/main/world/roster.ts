import { UserError } from '../../shared/user-error.ts';
import type { Database } from '../storage/database.ts';

/** The actors of one kind. Producers and consumers share one set of names, since a name is also a host. */
export class Roster<Actor, Saved> {
  readonly #database: Database;
  readonly #kind: string;
  readonly #actors = new Map<string, Actor>();

  constructor(database: Database, kind: 'producer' | 'consumer') {
    this.#database = database;
    this.#kind = kind;
  }

  get all(): Actor[] {
    return [...this.#actors.values()];
  }

  get names(): string[] {
    return [...this.#actors.keys()];
  }

  find(name: string): Actor | undefined {
    return this.#actors.get(name);
  }

  get(name: string): Actor {
    const actor = this.find(name);
    if (!actor) throw new UserError(`There is no ${this.#kind} named ${name}.`);
    return actor;
  }

  add(name: string, actor: Actor): Actor {
    this.#actors.set(name, actor);
    return actor;
  }

  /** In the order of their creation. */
  load(): Saved[] {
    const query = this.#database.prepare<[string], string>(
      'SELECT json FROM actors WHERE kind = ? ORDER BY rowid',
    );
    return query
      .pluck()
      .all(this.#kind)
      .map((json) => JSON.parse(json) as Saved);
  }

  /** Writes at once: the user was told that it is saved. */
  save(name: string, saved: Saved): void {
    const { changes } = this.#database
      .prepare(
        'INSERT INTO actors VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET json = excluded.json WHERE kind = excluded.kind',
      )
      .run(name, this.#kind, JSON.stringify(saved));
    if (changes === 0)
      throw new UserError(`The name ${name} is taken: producers and consumers cannot share one.`);
  }

  delete(name: string): void {
    this.#database.prepare('DELETE FROM actors WHERE name = ?').run(name);
    this.#actors.delete(name);
  }
}

/** Actors that arrive in a snapshot run nobody's code until the user starts them. */
export function pauseActors(database: Database): void {
  database.exec(`UPDATE actors SET json = json_replace(json, '$.isRunning', json('false'))`);
}
