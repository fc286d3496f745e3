import { hash } from 'node:crypto';
import {
  MAX_SINK_WRITES,
  type SinkRow,
  type SinkStatus,
  type SinkWrite,
} from '../../../shared/actors/sink.ts';
import { formatCount } from '../../../shared/format.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { comparePartitions, partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import { briefOf } from '../../ledger/payload.ts';
import { identityOf, SinkKeys } from './sink-keys.ts';
import type { Outage, SinkStore, SinkTotals, StoredOffset, StoredRow, Unsaved } from './sink-store.ts';

/** To forget a key would be to count its next upsert as a new row, so one more is refused. */
export const MAX_KEYS = 10_000_000;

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

const nothingUnsaved = (wasCleared = false): Unsaved => ({ rows: [], keys: new Set(), wasCleared });

function noTotals(): SinkTotals {
  return {
    writeCount: 0,
    rowCount: 0,
    repeatCount: 0,
    absorbedCount: 0,
    refusedCount: 0,
    keyCount: 0,
    offsets: {},
  };
}

/** The database in which one group's applications put their results, kept as the list of its writes. */
export class Sink {
  readonly #group: string;
  readonly #store: SinkStore;
  readonly #observer: SinkObserver;
  #totals: SinkTotals;
  #unsaved = nothingUnsaved();
  /** Built on first need, so that appending does not pay for it. */
  #keys: SinkKeys | undefined;

  constructor(group: string, store: SinkStore, observer: SinkObserver, totals = noTotals()) {
    this.#group = group;
    this.#store = store;
    this.#observer = observer;
    this.#totals = totals;
  }

  get status(): SinkStatus {
    const { offsets, outage, keyCount, ...counts } = this.#totals;
    return {
      group: this.#group,
      ...counts,
      isDown: this.#isDown,
      downAfterWrites: outage?.writesBefore || null,
      offsets: Object.values(offsets)
        .map(({ topic, partition, offset }) => ({ topic, partition, offset }))
        .sort(comparePartitions),
    };
  }

  goDown(afterWrites: number, forWrites: number | null = null): void {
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
    const totals = this.#totals;
    const { outage } = totals;
    this.#observer.onEdit();
    if (outage?.writesBefore === 0) {
      totals.refusedCount++;
      if (outage.writesLeft !== null)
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
    const { rows } = this.#unsaved;
    if (rows.push(row) === 2 * MAX_SINK_WRITES) rows.splice(0, MAX_SINK_WRITES);
    return true;
  }

  clear(): void {
    this.#totals = { ...noTotals(), outage: this.#totals.outage };
    this.#unsaved = nothingUnsaved(true);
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
    this.#store.save(this.#group, this.#totals, this.#unsaved);
    return () => void (this.#unsaved = nothingUnsaved());
  }

  get #isDown(): boolean {
    return this.#totals.outage?.writesBefore === 0;
  }

  #plan(outage: Outage | undefined): void {
    const wasDown = this.#isDown;
    this.#totals.outage = outage;
    this.#observer.onEdit();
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
    if (mode === 'upsert' && row.key && this.#upsert(row)) row.effect = 'updated';
    if (mode === 'store-offset' && !this.#storeOffsetOf(record)) row.effect = 'ignored';
    row.repeat = judge(row.effect);
    return row;
  }

  /** Says whether the key had a row. Its first upsert stores the key for good, even if an append made the row. */
  #upsert(row: StoredRow): boolean {
    const [kept, identity] = [this.#openKeys(), identityOf(row)];
    if (kept.wasUpdated(identity)) return true;
    const hasRow = kept.hasRowFor(identity, row.id);
    const { keys, wasCleared } = this.#unsaved;
    const mayBeStored = (hasRow || row.id > MAX_SINK_WRITES) && !wasCleared;
    if (keys.has(identity) || (mayBeStored && this.#store.hasKey(this.#group, identity))) return true;
    if (this.#totals.keyCount >= MAX_KEYS)
      throw new UserError(
        `The sink of the group ${this.#group} is full, with ${formatCount(MAX_KEYS)} keys. Clear it to go on.`,
      );
    this.#totals.keyCount++;
    keys.add(identity);
    return hasRow;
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
      find(this.#unsaved.rows, id) ?? find(run, id) ?? find((run = this.#store.run(this.#group, id)), id);
  }
}
