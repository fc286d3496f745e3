import type { OffsetRange, PartitionRef, ProducedBatch } from '../../shared/events/cluster.ts';
import type { Finding, RecordRange } from '../../shared/ledger/findings.ts';
import { emptyHistory, held, newestEpoch, rangesOf, type History, type Progress } from './history.ts';
import { Trail, type Named, type TrailContext } from './journeys/trail.ts';
import { blurOldest, judgeLosses, type Acknowledgement } from './loss.ts';
import { hasVerdicts, judgeFollowing, type Following } from './outside/following.ts';
import { GROUP_PREFIX, Page, type Binder } from './page.ts';
import { emptyReading, forgetVerdicts, judgeReading, type Log, type Reading } from './reading.ts';
import { judgeMishaps, vanishedCopies, type Mishaps, type SentBatch } from './retries.ts';
import { between, firstOf, forgetOldest, overlaps, put, remove, within, type Spans } from './spans.ts';
import { condense, type Judgement } from './verdict.ts';

const MAX_MISHAPS = 1000;
/** Of each finding, so many records keep their content and their journey. */
export const KEPT_RECORDS = 1000;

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
  readonly outside: Page<{ groups: Following[] }>;
  readonly trail: Trail;
  readonly readings = new Map<string, Page<Reading>>();
  readonly #binder: Binder;
  #isClosed = false;

  constructor(binder: Binder, trails: TrailContext, { topic, topicId, partition }: PartitionRef) {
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
    this.mishaps = new Page<Mishaps>(
      binder,
      ref,
      'mishaps',
      { batches: [], unarrived: [], closed: [] },
      (facts) => judgeMishaps(facts, this.history.facts),
    );
    this.outside = new Page<{ groups: Following[] }>(binder, ref, 'outside', { groups: [] }, ({ groups }) =>
      groups.flatMap((group) => judgeFollowing(group, this.history.facts, this.writes.facts.uncommitted)),
    );
    this.trail = new Trail(trails, ref, () => this.#named());
  }

  /** Those that can have findings. */
  get pages(): Pick<Page<unknown>, 'findings' | 'edit' | 'close'>[] {
    return [this.writes, this.mishaps, this.outside, ...this.readings.values()];
  }

  get log(): Log {
    return { history: this.history.facts, records: this.writes.facts.stored };
  }

  /** It has no finding, and no built-in consumer that could cause one. */
  get isSpent(): boolean {
    return (
      this.readings.values().every(({ facts }) => facts.readers.length === 0) && this.findings().length === 0
    );
  }

  get isDeleted(): boolean {
    return this.#isClosed || this.history.facts.deletionNumber !== undefined;
  }

  findings(): Finding[] {
    return this.pages.flatMap((page) => page.findings());
  }

  restore(name: string, json: string): number {
    if (name.startsWith(GROUP_PREFIX)) return this.reading(name.slice(GROUP_PREFIX.length)).restore(json);
    return this[name as 'history' | 'writes' | 'mishaps' | 'outside'].restore(json);
  }

  reading(group: string): Page<Reading> {
    let page = this.readings.get(group);
    if (page) return page;
    page = new Page(this.#binder, this.ref, GROUP_PREFIX + group, emptyReading(group), (facts) =>
      judgeReading(facts, this.history.facts, this.writes.facts.uncommitted),
    );
    if (this.#isClosed) page.close();
    this.readings.set(group, page);
    return page;
  }

  /** For a change that can overturn any verdict. A partition that was never written to has none. */
  rewriteHistory(): History {
    const { stored, acknowledged } = this.writes.facts;
    if (stored.length + acknowledged.length + this.readings.size > 0) {
      for (const page of this.pages) page.edit();
      this.trail.keepSoon();
    }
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

  /** Keeps a batch by itself, as it went other than "sent, appended once, acknowledged". */
  list(batch: SentBatch): void {
    const mishaps = this.mishaps.edit();
    this.trail.keepSoon();
    if (mishaps.batches.push(batch) <= MAX_MISHAPS) return;
    const batches = this.#unlist(MAX_MISHAPS / 2);
    mishaps.closed = condense(judgeMishaps({ ...mishaps, batches, unarrived: [] }, this.history.facts));
  }

  /** Drops the facts that its findings rest on. */
  clear(): void {
    const { batches, unarrived } = this.mishaps.edit();
    this.#unlist(batches.length);
    this.mishaps.edit().closed = [];
    for (const { missing } of unarrived) missing.length = 0;
    const writes = this.writes.edit();
    writes.acknowledged = within(writes.acknowledged, held(this.history.facts));
    for (const page of this.readings.values()) forgetVerdicts(page.edit());
    for (const group of this.outside.edit().groups)
      Object.assign(group, { redelivered: [], skipped: [], closed: [] });
  }

  /** So that the ledger's counters stay as they are when it forgets this partition. */
  handCountsTo(heir: PartitionLedger): void {
    heir.writes.edit().acknowledgedCount += this.writes.facts.acknowledgedCount;
    for (const [group, { facts }] of this.readings) {
      const reading = heir.reading(group).edit();
      reading.processedCount += facts.processedCount;
      reading.absorbedCount += facts.absorbedCount;
    }
  }

  /** Sends and transactions may still hold it. What they saved would bring it back at the next opening. */
  close(): void {
    this.#isClosed = true;
    for (const page of [this.history, ...this.pages]) page.close();
    this.trail.close();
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
    if (this.outside.facts.groups.some(hasVerdicts)) this.outside.edit();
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

  /** From then on a delivered batch is lost if one of its copies is, like any other. */
  #unlist(count: number): SentBatch[] {
    const batches = this.mishaps.edit().batches.splice(0, count);
    const log = held(this.history.facts);
    for (const batch of batches) {
      if (batch.outcome !== 'delivered') continue;
      const copy =
        batch.copies.find((each) => overlaps(log, each)) ?? vanishedCopies([batch], this.history.facts)[0];
      if (copy) this.acknowledge(copy, copy.acknowledgement);
    }
    return batches;
  }

  #named(): Named {
    const findings = this.findings();
    const named: Spans = [];
    for (const range of findings.flatMap(({ ranges }) => firstOf(ranges, KEPT_RECORDS)))
      put(named, range, null);
    const retried = this.mishaps.facts.batches.filter(({ copies }) =>
      copies.some((copy) => overlaps(named, copy)),
    );
    return {
      ranges: [...named, ...retried.flatMap(({ copies }) => copies)],
      untilMs: Math.max(0, ...findings.map(({ foundAtMs }) => foundAtMs)),
    };
  }

  #judgeLosses(acknowledged: Spans<Acknowledgement>): Judgement[] {
    const all = acknowledged.map((span) => ({ ...span }));
    for (const copy of vanishedCopies(this.mishaps.facts.batches, this.history.facts))
      put(all, copy, copy.acknowledgement);
    return judgeLosses(all, this.history.facts);
  }
}
