import type { PartitionRef } from '../../../shared/events/cluster.ts';
import type { DeferredWrites } from '../../storage/deferred-writes.ts';
import type { Happening } from './chronicle.ts';
import type { Footprint } from './footprints.ts';

/** A migration. The journeys had been a page of each partition, and so all in memory. */
export const JOURNEY_TABLES = `
  CREATE TABLE journey_moments (
    topic_id TEXT NOT NULL, partition INTEGER NOT NULL, number INTEGER NOT NULL,
    start_offset INTEGER, end_offset INTEGER, json TEXT NOT NULL,
    PRIMARY KEY (topic_id, partition, number)
  ) STRICT, WITHOUT ROWID;
  INSERT OR IGNORE INTO journey_moments
    SELECT topic_id, partition, value ->> 'number', value ->> 'startOffset', value ->> 'endOffset', value
    FROM ledger_pages AS page, json_tree(page.json, '$.facts')
    WHERE name = 'journeys' AND path IN ('$.facts.footprints', '$.facts.happenings');
  DELETE FROM ledger_pages WHERE name = 'journeys';
`;

/** Of one partition. The oldest go once so many more have come. */
const MAX_MOMENTS = 20_000;
const TRIM_EVERY = 1000;

export type Kept = Footprint | Happening;

const OF_PARTITION = 'topic_id = :topicId AND partition = :partition';

/** The steps of the records that have a finding, and the incidents around them. Only a viewer reads them back. */
export class Archive {
  readonly #writes: DeferredWrites;
  readonly #insert;
  readonly #select;
  readonly #selectLast;
  readonly #trim;
  #unsaved: { ref: PartitionRef; moments: readonly Kept[] }[] = [];
  #isCleared = false;
  readonly #untrimmedCounts = new WeakMap<PartitionRef, number>();

  constructor(writes: DeferredWrites) {
    const { database } = writes;
    this.#writes = writes;
    this.#insert = database.prepare('INSERT OR IGNORE INTO journey_moments VALUES (?, ?, ?, ?, ?, ?)');
    this.#select = database
      .prepare<PartitionRef & { offset: number }, string>(
        `SELECT json FROM journey_moments WHERE ${OF_PARTITION}
         AND (start_offset IS NULL OR (start_offset <= :offset AND :offset < end_offset))`,
      )
      .pluck();
    this.#selectLast = database
      .prepare<PartitionRef, number | null>(`SELECT max(number) FROM journey_moments WHERE ${OF_PARTITION}`)
      .pluck();
    this.#trim = database.prepare<PartitionRef>(
      `DELETE FROM journey_moments WHERE ${OF_PARTITION} AND number <= (
         SELECT number FROM journey_moments WHERE ${OF_PARTITION} ORDER BY number DESC LIMIT 1 OFFSET ${MAX_MOMENTS}
       )`,
    );
  }

  /** 0 if the partition has none saved. */
  lastNumberOf(ref: PartitionRef): number {
    return this.#selectLast.get(ref) ?? 0;
  }

  add(ref: PartitionRef, moments: readonly Kept[]): void {
    if (moments.length === 0) return;
    this.#unsaved.push({ ref, moments });
    this.#writes.defer(this.#save);
  }

  /** The steps of that offset, and all of the partition's incidents. In no order, and some twice. */
  read(ref: PartitionRef, offset: number): Kept[] {
    const saved = this.#isCleared ? [] : this.#select.all({ ...ref, offset });
    const unsaved = this.#unsaved
      .flatMap((each) => (each.ref === ref ? each.moments : []))
      .filter((each) => !('step' in each) || (each.startOffset <= offset && offset < each.endOffset));
    return [...saved.map((json) => JSON.parse(json) as Kept), ...unsaved];
  }

  clear(): void {
    this.#unsaved = [];
    this.#isCleared = true;
    this.#writes.defer(this.#save);
  }

  readonly #save = (): (() => void) => {
    if (this.#isCleared) this.#writes.database.exec('DELETE FROM journey_moments');
    for (const { ref, moments } of this.#unsaved) {
      for (const each of moments) {
        const offsets = 'step' in each ? [each.startOffset, each.endOffset] : [null, null];
        this.#insert.run(ref.topicId, ref.partition, each.number, ...offsets, JSON.stringify(each));
      }
      const count = (this.#untrimmedCounts.get(ref) ?? TRIM_EVERY) + moments.length;
      if (count > TRIM_EVERY) this.#trim.run(ref);
      this.#untrimmedCounts.set(ref, count > TRIM_EVERY ? 0 : count);
    }
    const savedCount = this.#unsaved.length;
    return () => {
      this.#isCleared = false;
      this.#unsaved.splice(0, savedCount);
      // A later write of the same transaction added these.
      if (this.#unsaved.length > 0) this.#writes.defer(this.#save);
    };
  };
}
