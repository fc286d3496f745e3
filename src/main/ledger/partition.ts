import type { OffsetRange, PartitionRef, ProducedBatch } from '../../shared/events/cluster.ts';
import type { RecordRange } from '../../shared/ledger/findings.ts';
import { emptyHistory, newestEpoch, rangesOf, type History, type Progress } from './history.ts';
import { blurOldest, judgeLosses, type Acknowledgement } from './loss.ts';
import { GROUP_PREFIX, Page, type Binder } from './page.ts';
import { emptyReading, judgeReading, type Log, type Reading } from './reading.ts';
import { judgeMishaps, vanishedCopies, type Mishaps } from './retries.ts';
import { between, forgetOldest, overlaps, put, remove, type Spans } from './spans.ts';
import type { Judgement } from './verdict.ts';

export interface Writes {
  /** Producers' records, as against markers. */
  stored: Spans;
  /** Those of open and aborted transactions. */
  uncommitted: Spans;
  /** But for the batches among the mishaps, which are judged one by one. */
  acknowledged: Spans<Acknowledgement>;
  acknowledgedCount: number;
  readonly progress: Progress;
}

/** All that the ledger knows of one partition. */
export class PartitionLedger {
  readonly ref: PartitionRef;
  readonly history: Page<History>;
  readonly writes: Page<Writes>;
  readonly mishaps: Page<Mishaps>;
  readonly readings = new Map<string, Page<Reading>>();
  readonly #binder: Binder;

  constructor(binder: Binder, { topic, topicId, partition }: PartitionRef) {
    const ref = { topic, topicId, partition };
    const writes: Writes = {
      stored: [],
      uncommitted: [],
      acknowledged: [],
      acknowledgedCount: 0,
      progress: { highWatermark: 0, copiedOffset: 0 },
    };
    this.ref = ref;
    this.#binder = binder;
    this.history = new Page(binder, ref, 'history', emptyHistory(), () => []);
    this.writes = new Page(binder, ref, 'writes', writes, ({ acknowledged }) =>
      this.#judgeLosses(acknowledged),
    );
    this.mishaps = new Page<Mishaps>(binder, ref, 'mishaps', { batches: [], unarrived: [] }, (facts) =>
      judgeMishaps(facts, this.history.facts),
    );
  }

  /** Those that can have findings. */
  get pages(): Pick<Page<unknown>, 'findings' | 'edit'>[] {
    return [this.writes, this.mishaps, ...this.readings.values()];
  }

  get log(): Log {
    return { history: this.history.facts, records: this.writes.facts.stored };
  }

  restore(name: string, json: string): number {
    if (name === 'history' || name === 'writes' || name === 'mishaps') return this[name].restore(json);
    return this.reading(name.slice(GROUP_PREFIX.length)).restore(json);
  }

  reading(group: string): Page<Reading> {
    let page = this.readings.get(group);
    if (page) return page;
    page = new Page(this.#binder, this.ref, GROUP_PREFIX + group, emptyReading(group), (facts) =>
      judgeReading(facts, this.history.facts, this.writes.facts.uncommitted),
    );
    this.readings.set(group, page);
    return page;
  }

  /** For a change that can overturn any verdict. A partition that was never written to has none. */
  rewriteHistory(): History {
    const { stored, acknowledged } = this.writes.facts;
    if (stored.length + acknowledged.length + this.readings.size > 0)
      for (const page of this.pages) page.edit();
    return this.history.edit();
  }

  acknowledgementOf({ replica, leaderEpoch, acks }: ProducedBatch, producer: string): Acknowledgement {
    return {
      producer,
      acks,
      brokerId: replica.brokerId,
      deposed: leaderEpoch < newestEpoch(this.history.facts),
    };
  }

  acknowledge(range: RecordRange, acknowledgement: Acknowledgement): void {
    const { acknowledged } = this.writes.edit();
    put(acknowledged, range, acknowledgement);
    blurOldest(acknowledged, this.history.facts);
  }

  store(range: RecordRange, isTransactional: boolean): void {
    const { stored, uncommitted } = this.writes.edit();
    put(stored, range, null);
    forgetOldest(stored);
    if (!isTransactional) return;
    put(uncommitted, range, null);
    for (const forgotten of forgetOldest(uncommitted)) this.abort(forgotten);
  }

  abort(range: RecordRange): void {
    remove(this.writes.edit().stored, range);
    for (const reading of this.readings.values())
      if (overlaps(reading.facts.owed, range)) remove(reading.edit().owed, range);
  }

  commit(range: RecordRange): void {
    remove(this.writes.edit().uncommitted, range);
    for (const reading of this.readings.values()) if (overlaps(reading.facts.owed, range)) reading.edit();
  }

  /** Compaction took these, so a consumer that passes them has skipped nothing. */
  compact(removed: readonly OffsetRange[]): void {
    const { stored } = this.writes.edit();
    const log = rangesOf(this.history.facts.epochs);
    for (const { startOffset, endOffset } of removed)
      for (const range of between(log, startOffset, endOffset)) remove(stored, range);
    forgetOldest(stored);
  }

  /** Only a power cut of the real machine shortens a log within an epoch. The offsets will name new records. */
  forgetFrom(leaderEpoch: number, startOffset: number): void {
    const range = { leaderEpoch, startOffset, endOffset: Infinity };
    const { stored, acknowledged } = this.writes.facts;
    remove(stored, range);
    remove(acknowledged, range);
    for (const { facts } of this.readings.values()) {
      remove(facts.processed, range);
      remove(facts.owed, range);
    }
  }

  #judgeLosses(acknowledged: Spans<Acknowledgement>): Judgement[] {
    const all = acknowledged.map((span) => ({ ...span }));
    for (const copy of vanishedCopies(this.mishaps.facts, this.history.facts))
      put(all, copy, copy.acknowledgement);
    return judgeLosses(all, this.history.facts);
  }
}
