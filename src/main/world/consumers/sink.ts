import { hash } from 'node:crypto';
import {
  MAX_SINK_WRITES,
  type SinkRow,
  type SinkStatus,
  type SinkWrite,
} from '../../../shared/actors/sink.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { comparePartitions, partitionName, type TopicPartition } from '../../client/topic-partition.ts';
import { briefOf } from '../../ledger/payload.ts';
import { SinkKeys } from './sink-keys.ts';
import type { SinkStore, SinkTotals, StoredOffset, StoredRow } from './sink-store.ts';

export interface Write {
  readonly consumer: string;
  readonly record: ConsumerRecord;
  readonly mode: SinkWrite;
  readonly atMs: number;
  /** Hears what became of the write, and says whether the group had processed the record before. */
  judge(effect: SinkRow['effect']): boolean;
}

export interface SinkObserver {
  /** There is something to save. */
  onEdit(): void;
  onOutageChanged(isDown: boolean): void;
}

interface Outage {
  readonly writesBefore: number;
  readonly writesLeft: number;
}

function noTotals(): SinkTotals {
  return { writeCount: 0, rowCount: 0, repeatCount: 0, absorbedCount: 0, refusedCount: 0, offsets: {} };
}

/** The database in which one group's applications put their results, kept as the list of its writes. */
export class Sink {
  readonly #group: string;
  readonly #store: SinkStore;
  readonly #observer: SinkObserver;
  #totals: SinkTotals;
  #unsaved: StoredRow[] = [];
  /** The stored rows are from before it was cleared. */
  #wasCleared = false;
  /** Built on first need, so that appending does not pay for it. */
  #keys: SinkKeys | undefined;
  #outage: Outage | undefined;

  constructor(group: string, store: SinkStore, observer: SinkObserver, totals = noTotals()) {
    this.#group = group;
    this.#store = store;
    this.#observer = observer;
    this.#totals = totals;
  }

  get status(): SinkStatus {
    const { offsets, ...counts } = this.#totals;
    return {
      group: this.#group,
      ...counts,
      isDown: this.#isDown,
      downAfterWrites: this.#outage?.writesBefore || null,
      offsets: Object.values(offsets)
        .map(({ topic, partition, offset }) => ({ topic, partition, offset }))
        .sort(comparePartitions),
    };
  }

  goDown(afterWrites: number, forWrites = Infinity): void {
    this.#plan({ writesBefore: afterWrites, writesLeft: forWrites });
  }

  comeBack(): void {
    this.#plan(undefined);
  }

  storedOffset(partition: TopicPartition): StoredOffset | undefined {
    return this.#totals.offsets[partitionName(partition)];
  }

  /** Returns false if the sink is down. */
  write(write: Write): boolean {
    const [outage, totals] = [this.#outage, this.#totals];
    this.#observer.onEdit();
    if (outage?.writesBefore === 0) {
      totals.refusedCount++;
      this.#plan(outage.writesLeft > 1 ? { ...outage, writesLeft: outage.writesLeft - 1 } : undefined);
      return false;
    }
    if (outage) this.#plan({ ...outage, writesBefore: outage.writesBefore - 1 });
    const row = this.#rowOf(write);
    totals.writeCount++;
    if (row.effect === 'inserted') totals.rowCount++;
    if (row.repeat) totals[row.effect === 'inserted' ? 'repeatCount' : 'absorbedCount']++;
    this.#keys?.add(row);
    // Rows that would be trimmed at once need not wait to be saved.
    if (this.#unsaved.push(row) === 2 * MAX_SINK_WRITES) this.#unsaved.splice(0, MAX_SINK_WRITES);
    return true;
  }

  clear(): void {
    this.#totals = noTotals();
    this.#unsaved = [];
    this.#wasCleared = true;
    this.#keys = undefined;
    this.#observer.onEdit();
  }

  /** Newest first. */
  list(what: 'rows' | 'writes', skip: number, limit: number): SinkRow[] {
    const { writeCount, rowCount } = this.#totals;
    const keys = what === 'rows' && rowCount < writeCount ? this.#openKeys() : undefined;
    const read = this.#reader();
    const rows: SinkRow[] = [];
    for (let id = writeCount; id >= this.#oldestId && rows.length < limit; id--) {
      const row = keys?.isRow(id) !== false && skip-- <= 0 && read(id);
      if (row) rows.push(row);
    }
    return rows;
  }

  /** Returns what to do once the transaction has committed. */
  save(): () => void {
    this.#store.save(this.#group, this.#totals, this.#unsaved, this.#wasCleared);
    return () => {
      this.#unsaved = [];
      this.#wasCleared = false;
    };
  }

  get #isDown(): boolean {
    return this.#outage?.writesBefore === 0;
  }

  #plan(outage: Outage | undefined): void {
    const wasDown = this.#isDown;
    this.#outage = outage;
    if (this.#isDown !== wasDown) this.#observer.onOutageChanged(this.#isDown);
  }

  get #oldestId(): number {
    return Math.max(0, this.#totals.writeCount - MAX_SINK_WRITES) + 1;
  }

  #rowOf({ consumer, record, mode, atMs, judge }: Write): StoredRow {
    const { topic, partition, offset } = record;
    const { key, value } = briefOf(record);
    const row: StoredRow = {
      id: this.#totals.writeCount + 1,
      consumer,
      topic,
      partition,
      offset,
      key,
      value,
      processedAtMs: atMs,
      effect: 'inserted',
      repeat: false,
    };
    if (record.key && key?.truncated) row.keyDigest = hash('sha256', record.key, 'base64');
    if (mode === 'upsert' && this.#openKeys().hasRowFor(row)) row.effect = 'updated';
    if (mode === 'store-offset' && !this.#storeOffsetOf(record)) row.effect = 'ignored';
    row.repeat = judge(row.effect);
    return row;
  }

  /** After a truncation or a new topic of the same name, a lower offset is another record. */
  #storeOffsetOf({ topic, topicId, partition, offset, leaderEpoch }: ConsumerRecord): boolean {
    const name = partitionName({ topic, partition });
    const stored = this.#totals.offsets[name];
    if (stored?.topicId === topicId && offset < stored.offset && leaderEpoch <= stored.leaderEpoch)
      return false;
    this.#totals.offsets[name] = { topic, topicId, partition, offset: offset + 1, leaderEpoch };
    return true;
  }

  #openKeys(): SinkKeys {
    if (this.#keys) return this.#keys;
    const [keys, read] = [new SinkKeys(), this.#reader()];
    for (let id = this.#oldestId, row; id <= this.#totals.writeCount && (row = read(id)); id++) keys.add(row);
    return (this.#keys = keys);
  }

  /** It keeps the last run that it read, since neighbours are asked for in turn. */
  #reader(): (id: number) => StoredRow | undefined {
    let run: StoredRow[] = [];
    const find = (rows: StoredRow[], id: number): StoredRow | undefined => rows[id - (rows[0]?.id ?? 0)];
    return (id) =>
      find(this.#unsaved, id) ?? find(run, id) ?? find((run = this.#store.run(this.#group, id)), id);
  }
}
