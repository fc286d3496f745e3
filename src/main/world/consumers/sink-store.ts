import { MAX_SINK_WRITES, type SinkRow } from '../../../shared/actors/sink.ts';
import type { PartitionOffset } from '../../../shared/topic-partition.ts';
import type { Database } from '../../storage/database.ts';

/** Rows are stored in runs, as one insert a row would take longer than consuming it. */
const ROWS_PER_RUN = 500;

export interface StoredOffset extends Required<Omit<PartitionOffset, 'metadata'>> {
  readonly topicId: string;
}

export interface Outage {
  readonly writesBefore: number;
  /** Null if it lasts until the sink is brought up. */
  readonly writesLeft: number | null;
}

export interface SinkTotals {
  writeCount: number;
  rowCount: number;
  repeatCount: number;
  absorbedCount: number;
  refusedCount: number;
  /** Those that upserts have written. */
  keyCount: number;
  offsets: Record<string, StoredOffset>;
  outage?: Outage | undefined;
}

/** A row keeps only the start of a long key, so a digest stands for the whole. */
export type StoredRow = SinkRow & { keyDigest?: string };

export interface Unsaved {
  readonly rows: StoredRow[];
  /** Those that upserts have written. They outlast their rows, so that a repeat is absorbed however late it comes. */
  readonly keys: Set<string>;
  /** What is stored is from before the sink was cleared. */
  readonly wasCleared: boolean;
}

/** The sinks' tables in SQLite. */
export class SinkStore {
  readonly #database: Database;
  readonly #saveTotals;
  readonly #insert;
  readonly #trim;
  readonly #selectRun;
  readonly #insertKey;
  readonly #selectKey;

  constructor(database: Database) {
    this.#database = database;
    this.#saveTotals = database.prepare('INSERT OR REPLACE INTO sink_totals VALUES (?, ?)');
    this.#insert = database.prepare('INSERT INTO sink_rows VALUES (?, ?, ?, ?)');
    this.#trim = database.prepare('DELETE FROM sink_rows WHERE group_id = ? AND last_id <= ?');
    this.#insertKey = database.prepare('INSERT OR IGNORE INTO sink_keys VALUES (?, ?)');
    this.#selectKey = database.prepare('SELECT 1 FROM sink_keys WHERE group_id = ? AND identity = ?').pluck();
    this.#selectRun = database
      .prepare<[string, number], string>(
        'SELECT json FROM sink_rows WHERE group_id = ? AND last_id >= ? ORDER BY last_id LIMIT 1',
      )
      .pluck();
  }

  totals(): [group: string, totals: SinkTotals][] {
    return this.#database
      .prepare<[], { group_id: string; json: string }>('SELECT group_id, json FROM sink_totals')
      .all()
      .map(({ group_id, json }) => [group_id, JSON.parse(json) as SinkTotals]);
  }

  /** The run that holds this write. */
  run(group: string, id: number): StoredRow[] {
    return JSON.parse(this.#selectRun.get(group, id) ?? '[]') as StoredRow[];
  }

  hasKey(group: string, identity: string): boolean {
    return this.#selectKey.get(group, identity) !== undefined;
  }

  save(group: string, totals: SinkTotals, { rows, keys, wasCleared }: Unsaved): void {
    if (wasCleared) this.#database.prepare('DELETE FROM sink_keys WHERE group_id = ?').run(group);
    for (const identity of keys) this.#insertKey.run(group, identity);
    this.#saveTotals.run(group, JSON.stringify(totals));
    this.#trim.run(group, wasCleared ? Number.MAX_SAFE_INTEGER : totals.writeCount - MAX_SINK_WRITES);
    for (let index = 0; index < rows.length; index += ROWS_PER_RUN) {
      const run = rows.slice(index, index + ROWS_PER_RUN);
      this.#insert.run(group, run[0]?.id, run.at(-1)?.id, JSON.stringify(run));
    }
  }
}
