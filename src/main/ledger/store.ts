import type { PartitionRef } from '../../shared/events/cluster.ts';
import type { DeferredWrites } from '../storage/deferred-writes.ts';

/** The ledger's part of a database's first migration. */
export const LEDGER_TABLES = `
  CREATE TABLE ledger_pages (
    topic_id TEXT NOT NULL, partition INTEGER NOT NULL, name TEXT NOT NULL, topic TEXT NOT NULL, json TEXT NOT NULL,
    UNIQUE (topic_id, partition, name)
  ) STRICT;
  CREATE TABLE lost_records (
    topic_id TEXT NOT NULL, partition INTEGER NOT NULL, place TEXT NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (topic_id, partition, place)
  ) STRICT;
`;

export interface SavedPage extends PartitionRef {
  readonly name: string;
  readonly json: string;
}

export class LedgerStore {
  /** What groups have processed is saved with the caller's own writes, and all else apart from them. */
  readonly groupWrites: DeferredWrites;
  readonly writes: DeferredWrites;
  readonly #putPage;
  readonly #putRecord;
  readonly #getRecord;
  /** So that reading a record never has to save it first. */
  readonly #unsaved = new Map<string, [topicId: string, partition: number, place: string, json: string]>();
  #isCleared = false;

  constructor(writes: DeferredWrites) {
    const { database } = writes;
    this.groupWrites = writes;
    this.writes = writes.sibling();
    this.#putPage = database.prepare<SavedPage>(
      `INSERT INTO ledger_pages VALUES (:topicId, :partition, :name, :topic, :json)
       ON CONFLICT DO UPDATE SET json = excluded.json`,
    );
    this.#putRecord = database.prepare('INSERT OR REPLACE INTO lost_records VALUES (?, ?, ?, ?)');
    this.#getRecord = database
      .prepare<unknown[], string>(
        'SELECT json FROM lost_records WHERE topic_id = ? AND partition = ? AND place = ?',
      )
      .pluck();
  }

  /** In the order in which they were first saved. */
  pages(): SavedPage[] {
    const query = 'SELECT topic_id AS topicId, partition, name, topic, json FROM ledger_pages ORDER BY rowid';
    return this.writes.database.prepare<[], SavedPage>(query).all();
  }

  putPage(page: SavedPage): void {
    this.#putPage.run(page);
  }

  /** It follows the saves of the partition's records and journeys that are still due. */
  deletePartition({ topicId, partition }: PartitionRef): void {
    this.writes.defer(() => {
      for (const table of ['ledger_pages', 'lost_records', 'journey_moments'])
        this.writes.database
          .prepare(`DELETE FROM ${table} WHERE topic_id = ? AND partition = ?`)
          .run(topicId, partition);
    });
  }

  putRecord({ topicId, partition }: PartitionRef, place: string, json: string): void {
    this.#unsaved.set(`${topicId}:${partition}:${place}`, [topicId, partition, place, json]);
    this.writes.defer(this.#saveRecords);
  }

  getRecord({ topicId, partition }: PartitionRef, place: string): string | undefined {
    return (
      this.#unsaved.get(`${topicId}:${partition}:${place}`)?.[3] ??
      this.#getRecord.get(topicId, partition, place)
    );
  }

  clearRecords(): void {
    this.#unsaved.clear();
    this.#isCleared = true;
    this.writes.defer(this.#saveRecords);
  }

  readonly #saveRecords = (): (() => void) => {
    if (this.#isCleared) this.writes.database.exec('DELETE FROM lost_records');
    const saved = [...this.#unsaved];
    for (const [, row] of saved) this.#putRecord.run(...row);
    return () => {
      this.#isCleared = false;
      for (const [key] of saved) this.#unsaved.delete(key);
      // A later write of the same transaction added these.
      if (this.#unsaved.size > 0) this.writes.defer(this.#saveRecords);
    };
  };
}
