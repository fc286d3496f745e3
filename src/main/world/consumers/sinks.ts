import { MAX_SINK_ROWS, type SinkRow, type SinkStatus } from '../../../shared/actors/consumer.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { briefOf } from '../../ledger/payload.ts';
import type { DeferredWrites } from '../../storage/deferred-writes.ts';

/** Rows are stored in runs, as one insert a row would take longer than consuming it. */
const ROWS_PER_RUN = 500;

interface Sink extends SinkStatus {
  unsaved: SinkRow[];
  /** The stored rows are from before it was cleared. */
  cleared: boolean;
}

/** Where consumers put their results: a table for each group. */
export class Sinks {
  readonly #writes: DeferredWrites;
  readonly #sinks = new Map<string, Sink>();
  readonly #changed = new Set<Sink>();
  readonly #statements;

  constructor(writes: DeferredWrites) {
    const { database } = writes;
    this.#writes = writes;
    this.#statements = {
      count: database.prepare('INSERT OR REPLACE INTO sinks VALUES (?, ?, ?)'),
      insert: database.prepare('INSERT INTO sink_rows VALUES (?, ?, ?, ?)'),
      trim: database.prepare('DELETE FROM sink_rows WHERE group_id = ? AND last_id <= ?'),
      select: database
        .prepare<unknown[], string>(
          'SELECT json FROM sink_rows WHERE group_id = ? AND last_id >= ? AND first_id <= ? ORDER BY last_id',
        )
        .pluck(),
    };
    const saved = 'SELECT group_id AS "group", row_count AS rowCount, repeat_count AS repeatCount FROM sinks';
    for (const status of database.prepare<[], SinkStatus>(saved).all())
      Object.assign(this.#open(status.group), status);
  }

  /** Those of these groups, and any other that has rows. */
  statuses(groups: readonly string[]): SinkStatus[] {
    const filled = [...this.#sinks.values()].filter(({ rowCount }) => rowCount > 0);
    return Array.from(new Set([...groups, ...filled.map(({ group }) => group)]), (group) => {
      const { rowCount, repeatCount } = this.#open(group);
      return { group, rowCount, repeatCount };
    });
  }

  #open(group: string): Sink {
    let sink = this.#sinks.get(group);
    if (!sink)
      this.#sinks.set(group, (sink = { group, rowCount: 0, repeatCount: 0, unsaved: [], cleared: false }));
    return sink;
  }

  write(
    group: string,
    consumer: string,
    record: ConsumerRecord,
    processedAtMs: number,
    repeat: boolean,
  ): void {
    const sink = this.#edit(group);
    const { topic, partition, offset } = record;
    const { key, value } = briefOf(record);
    if (repeat) sink.repeatCount++;
    sink.unsaved.push({
      id: ++sink.rowCount,
      consumer,
      topic,
      partition,
      offset,
      key,
      value,
      processedAtMs,
      repeat,
    });
    // Rows that would be trimmed at once need not wait to be saved.
    if (sink.unsaved.length === 2 * MAX_SINK_ROWS) sink.unsaved.splice(0, MAX_SINK_ROWS);
  }

  clear(group: string): void {
    if (this.#sinks.has(group))
      Object.assign(this.#edit(group), { rowCount: 0, repeatCount: 0, unsaved: [], cleared: true });
  }

  /** Newest first. */
  rows(group: string, skip: number, limit: number): SinkRow[] {
    const sink = this.#sinks.get(group);
    if (!sink) return [];
    const lastId = sink.rowCount - skip;
    const firstId = Math.max(lastId - limit, sink.rowCount - MAX_SINK_ROWS) + 1;
    const runs = sink.cleared ? [] : this.#statements.select.all(group, firstId, lastId);
    const rows = [...runs.flatMap((json) => JSON.parse(json) as SinkRow[]), ...sink.unsaved];
    return rows.filter(({ id }) => id >= firstId && id <= lastId).reverse();
  }

  #edit(group: string): Sink {
    const sink = this.#open(group);
    this.#changed.add(sink);
    this.#writes.defer(this.#save);
    return sink;
  }

  readonly #save = (): (() => void) => {
    const { count, insert, trim } = this.#statements;
    for (const { group, rowCount, repeatCount, unsaved, cleared } of this.#changed) {
      count.run(group, rowCount, repeatCount);
      trim.run(group, cleared ? Number.MAX_SAFE_INTEGER : rowCount - MAX_SINK_ROWS);
      for (let index = 0; index < unsaved.length; index += ROWS_PER_RUN) {
        const run = unsaved.slice(index, index + ROWS_PER_RUN);
        insert.run(group, run[0]?.id, run.at(-1)?.id, JSON.stringify(run));
      }
    }
    return () => {
      for (const sink of this.#changed) Object.assign(sink, { unsaved: [], cleared: false });
      this.#changed.clear();
    };
  };
}
