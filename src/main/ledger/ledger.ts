import type { ClientEvent } from '../../shared/events/client.ts';
import type { ClusterEvent, PartitionRef, ProducedBatch } from '../../shared/events/cluster.ts';
import type { GroupEvent } from '../../shared/events/coordinator.ts';
import {
  VERDICTS,
  type Finding,
  type FindingRecord,
  type LedgerCounters,
  type Stake,
} from '../../shared/ledger/findings.ts';
import type { Journey, RecentRecord, RecordAddress } from '../../shared/ledger/journey.ts';
import { isTransactional, producerIdOf } from '../protocol/records/batch.ts';
import type { Clock } from '../runtime/clock.ts';
import { IN_MEMORY, openDatabase } from '../storage/database.ts';
import { DeferredWrites } from '../storage/deferred-writes.ts';
import { AwaitedBatches } from './awaited-batches.ts';
import { Book } from './book.ts';
import { Conditions } from './conditions.ts';
import { ConsumerWatch } from './consumer-watch.ts';
import { held } from './history.ts';
import { Allowance } from './journeys/allowance.ts';
import { Archive, JOURNEY_TABLES } from './journeys/archive.ts';
import { journeyOf, recentRecords } from './journeys/assemble.ts';
import { Chronicle } from './journeys/chronicle.ts';
import { traceIncidents, traceRecords } from './journeys/cluster-steps.ts';
import { SendSteps } from './journeys/send-steps.ts';
import { followLogs } from './log-changes.ts';
import { LostRecords } from './lost-records.ts';
import { OutsideClients } from './outside/outside-clients.ts';
import type { Binder } from './page.ts';
import { forgetProcessed, isNews, noteCommitted, noteEnd } from './reading.ts';
import { RecentBatches } from './recent-batches.ts';
import { Sends } from './sends.ts';
import { between, overlaps } from './spans.ts';
import { stakesOf } from './stakes.ts';
import { LEDGER_TABLES, LedgerStore } from './store.ts';
import { OpenTransactions } from './transactions.ts';

interface FindingPage {
  finding: Finding;
  partition: PartitionRef;
  records: FindingRecord[];
}

/** Watches a cluster and its built-in clients, and says what became of the records. See docs/ledger.md. */
export class Ledger {
  readonly #window: RecentBatches;
  readonly #lostRecords: LostRecords;
  readonly #archive: Archive;
  readonly #binder: Binder;
  readonly #sends: Sends;
  readonly #book: Book;
  readonly #chronicle: Chronicle;
  readonly #sendSteps: SendSteps;
  readonly #conditions: Conditions;
  readonly #outside: OutsideClients;
  readonly #transactions = new OpenTransactions();
  readonly #awaited = new AwaitedBatches();
  #lastFindingId = 0;
  #revision = 0;

  /** For a simulation with bare clients. */
  static inMemory(clock: Clock): Ledger {
    const database = openDatabase(IN_MEMORY, [LEDGER_TABLES, JOURNEY_TABLES], 'NORMAL');
    const rethrow = (error: Error): never => {
      throw error;
    };
    return new Ledger(clock, new DeferredWrites(database, clock, rethrow));
  }

  constructor(clock: Clock, writes: DeferredWrites, onNewFinding?: (finding: Finding) => void) {
    const store = new LedgerStore(writes);
    const window = (this.#window = new RecentBatches(clock));
    const lostRecords = new LostRecords(window, store);
    let announcedId = Infinity;
    this.#lostRecords = lostRecords;
    this.#binder = {
      store,
      register: () => ({ id: ++this.#lastFindingId, foundAtMs: clock.wallMs() }),
      revised: (partition, changed) => {
        this.#revision++;
        this.#book.find(partition)?.trail.keepSoon();
        for (const finding of changed) if (finding.verdict === 'lost') lostRecords.rescue(partition, finding);
        for (const finding of changed) if (finding.id > announcedId) onNewFinding?.(finding);
        announcedId = this.#lastFindingId;
      },
    };
    const conditions = (this.#conditions = new Conditions(clock));
    const transitLimitMs = (): number => conditions.transitLimitMs();
    const chronicle = (this.#chronicle = new Chronicle(clock));
    const archive = (this.#archive = new Archive(store.writes));
    const trails = { chronicle, archive, allowance: new Allowance(), writes: store.writes };
    const book = (this.#book = new Book(this.#binder, trails));
    this.#sends = new Sends({ clock, lostRecords, transitLimitMs, partition: book.open });
    this.#sendSteps = new SendSteps(book, chronicle);
    this.#outside = new OutsideClients(clock, book, conditions, window);

    for (const page of store.pages())
      this.#lastFindingId = Math.max(this.#lastFindingId, book.open(page).restore(page.name, page.json));
    for (const { trail } of book.all()) trail.resume();
    announcedId = this.#lastFindingId;
    // These were at work when the process was killed. The sink was saved at the same moment as they were.
    for (const page of this.#book.all().flatMap(({ readings }) => [...readings.values()]))
      for (const reader of page.facts.readers) noteEnd(page.edit(), reader, 'shut-down');
  }

  /** Returns the listener for one life of a built-in producer. Any other producer counts as an outside one. */
  watchProducer(name: string): (event: ClientEvent) => void {
    const [judge, trace] = [this.#sends.watch(name), this.#sendSteps.watch(name)];
    return (event) => {
      judge(event);
      trace(event);
    };
  }

  /** The name is also that of the consumer's host. Any other consumer counts as an outside one. */
  watchConsumer(name: string, group: string): ConsumerWatch {
    this.#outside.watched.add(name);
    return new ConsumerWatch(name, group, this.#book.open);
  }

  /** Calls back if consumers can come to read the batch that is being sent, whatever becomes of its sender. */
  onceReadable(bytes: Uint8Array, onReadable: () => void): void {
    this.#awaited.add(bytes, onReadable);
  }

  readonly observe = (event: ClusterEvent): void => {
    traceRecords(event, this.#book);
    traceIncidents(event, this.#book, this.#chronicle);
    this.#outside.observe(event);
    switch (event.type) {
      case 'batch-appended':
        return this.#onAppended(event.batch);
      case 'batch-acknowledged':
        return event.batch.acks === 0 ? undefined : this.#onAcknowledged(event.batch, event.repeat);
      case 'high-watermark-advanced':
        followLogs(event, this.#book, this.#conditions);
        return this.#awaited.review(this.#book.open(event.replica));
      case 'transaction-state-changed':
        return this.#transactions.onChange(event);
      case 'topic-deleted':
        return this.#book.onDeleted(event.topicId);
      case 'offsets-committed':
        return this.#onCommitted(event);
      case 'fault-started':
      case 'fault-ended':
      case 'node-state-changed':
        return this.#conditions.observe(event);
      default:
        return followLogs(event, this.#book, this.#conditions);
    }
  };

  /** Oldest first. */
  findings(): Finding[] {
    const findings = this.#book.all().flatMap((partition) => partition.findings());
    return findings.sort((a, b) => a.id - b.id);
  }

  /** A page of a finding's records. Only a lost one has its content: the others are in the log. */
  recordsOf(findingId: number, skip: number, limit: number): FindingPage | undefined {
    for (const partition of this.#book.all()) {
      const finding = partition.findings().find(({ id }) => id === findingId);
      if (finding)
        return {
          finding,
          partition: partition.ref,
          records: this.#lostRecords.list(partition, finding, skip, limit),
        };
    }
    return undefined;
  }

  /** Without an epoch, of the record that the log has at that offset. A lost record's content comes with it. */
  journey(address: RecordAddress): Journey | undefined {
    const partition = this.#book.find(address);
    if (!partition) return undefined;
    const { offset } = address;
    const leaderEpoch =
      address.leaderEpoch ?? between(held(partition.history.facts), offset, offset + 1).at(-1)?.leaderEpoch;
    const place = { leaderEpoch: leaderEpoch ?? -1, offset };
    return { ...journeyOf(partition, place), content: this.#lostRecords.contentOf(partition.ref, place) };
  }

  /** Newest first. Only a lost one has its content. */
  recent(topic: string | undefined, limit: number): RecentRecord[] {
    const partitions = this.#book.all().filter(({ ref }) => ref.topic === (topic ?? ref.topic));
    return recentRecords(partitions, limit).map((record) => ({
      ...record,
      content: record.verdicts.includes('lost') ? this.#lostRecords.contentOf(record, record) : null,
    }));
  }

  stakes(group: string, ref: PartitionRef, committed: number): Stake[] {
    const partition = this.#book.find(ref);
    const reading = partition?.readings.get(group);
    return partition && reading ? stakesOf(reading.facts, partition.log, committed) : [];
  }

  counters(): LedgerCounters {
    const verdicts = Object.fromEntries(
      VERDICTS.map((verdict) => [verdict, 0]),
    ) as LedgerCounters['verdicts'];
    for (const { verdict, count } of this.findings()) verdicts[verdict] += count;
    let [acknowledged, processed, absorbed] = [0, 0, 0];
    for (const { writes, readings } of this.#book.all()) {
      acknowledged += writes.facts.acknowledgedCount;
      for (const { facts } of readings.values()) {
        processed += facts.processedCount;
        absorbed += facts.absorbedCount;
      }
    }
    return { acknowledged, processed, absorbed, verdicts, revision: this.#revision };
  }

  /** Saves what it would otherwise save in a moment. */
  flush(): void {
    this.#binder.store.groupWrites.flush();
    this.#binder.store.writes.flush();
  }

  /** Forgets what a group has processed, and every finding that rests on it. */
  forgetGroup(group: string): void {
    for (const { readings } of this.#book.all()) {
      const page = readings.get(group);
      if (page) forgetProcessed(page.edit());
    }
  }

  /** Forgets every finding. */
  clear(): void {
    for (const partition of this.#book.all()) {
      if (partition.findings().length > 0) partition.clear();
      partition.trail.forgetKept();
    }
    this.#archive.clear();
    this.#lostRecords.clear();
  }

  #onAppended(batch: ProducedBatch): void {
    const partition = this.#book.open(batch.replica);
    const bytes = batch.bytes as Buffer;
    this.#window.add(batch);
    if (isTransactional(bytes)) this.#transactions.add(producerIdOf(bytes), partition, batch, null);
    partition.store(batch, isTransactional(bytes));
    this.#sendSteps.onAppended(batch);
    if (this.#sends.isWatched(batch)) this.#sends.onAppended(batch);
    else this.#outside.writers.onAppended(batch);
    this.#awaited.onAppended(partition, batch);
    // Its producer took it for sent already.
    if (batch.acks === 0) this.#onAcknowledged(batch, false);
  }

  #onAcknowledged(batch: ProducedBatch, repeat: boolean): void {
    if (this.#sends.onAcknowledged(batch)) return;
    const partition = this.#book.open(batch.replica);
    const bytes = batch.bytes as Buffer;
    const writes = partition.writes.edit();
    if (repeat && overlaps(writes.acknowledged, batch)) return;
    const acknowledgement = partition.acknowledgementOf(batch, batch.clientId);
    writes.acknowledgedCount += batch.endOffset - batch.startOffset;
    if (!isTransactional(bytes)) partition.acknowledge(batch, acknowledgement);
    else if (repeat && overlaps(writes.uncommitted, batch) && !overlaps(writes.stored, batch))
      this.#transactions.addUnwritten(producerIdOf(bytes), partition, batch);
    else this.#transactions.add(producerIdOf(bytes), partition, batch, acknowledgement);
  }

  #onCommitted({ groupId, offsets }: GroupEvent & { type: 'offsets-committed' }): void {
    for (const committed of offsets) {
      const reading = this.#book.find(committed)?.readings.get(groupId);
      if (reading && isNews(reading.facts, committed)) noteCommitted(reading.edit(), committed);
    }
  }
}
