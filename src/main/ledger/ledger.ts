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
import { isTransactional, producerIdOf } from '../protocol/records/batch.ts';
import type { Clock } from '../runtime/clock.ts';
import { IN_MEMORY, openDatabase } from '../storage/database.ts';
import { DeferredWrites } from '../storage/deferred-writes.ts';
import { Conditions } from './conditions.ts';
import { ConsumerWatch } from './consumer-watch.ts';
import { expire, leadershipOf, newestEpoch, noteCut, takeLeadership } from './history.ts';
import { LostRecords } from './lost-records.ts';
import type { Binder } from './page.ts';
import { PartitionLedger } from './partition.ts';
import { forgetProcessed, noteCommitted, noteEnd } from './reading.ts';
import { Sends } from './sends.ts';
import { overlaps } from './spans.ts';
import { stakesOf } from './stakes.ts';
import { LEDGER_TABLES, LedgerStore } from './store.ts';
import { OpenTransactions } from './transactions.ts';

interface FindingPage {
  finding: Finding;
  partition: PartitionRef;
  records: (FindingRecord & { leaderEpoch: number })[];
}

/** Watches a cluster and its built-in clients, and says what became of the records. See docs/ledger.md. */
export class Ledger {
  readonly #lostRecords: LostRecords;
  readonly #binder: Binder;
  readonly #sends: Sends;
  readonly #conditions = new Conditions();
  readonly #transactions = new OpenTransactions();
  /** By topic id and partition. A deleted topic stays, for its findings. */
  readonly #topics = new Map<string, PartitionLedger[]>();
  readonly #topicIds = new Map<string, string>();
  #lastFindingId = 0;
  #revision = 0;

  /** For a simulation with bare clients. */
  static inMemory(clock: Clock): Ledger {
    const database = openDatabase(IN_MEMORY, [LEDGER_TABLES], 'NORMAL');
    const rethrow = (error: Error): never => {
      throw error;
    };
    return new Ledger(clock, new DeferredWrites(database, clock, rethrow));
  }

  constructor(clock: Clock, writes: DeferredWrites, onNewFinding?: (finding: Finding) => void) {
    const store = new LedgerStore(writes);
    const lostRecords = new LostRecords(clock, store);
    let announcedId = Infinity;
    this.#lostRecords = lostRecords;
    this.#binder = {
      store,
      register: () => ({ id: ++this.#lastFindingId, foundAtMs: clock.wallMs() }),
      revised: (partition, findings) => {
        this.#revision++;
        for (const finding of findings)
          if (finding.verdict === 'lost') lostRecords.rescue(partition, finding);
        for (const finding of findings) if (finding.id > announcedId) onNewFinding?.(finding);
        announcedId = this.#lastFindingId;
      },
    };
    const transitLimitMs = (): number => this.#conditions.transitLimitMs();
    this.#sends = new Sends({ clock, lostRecords, transitLimitMs, partition: this.#partition });

    for (const page of store.pages())
      this.#lastFindingId = Math.max(
        this.#lastFindingId,
        this.#partition(page).restore(page.name, page.json),
      );
    announcedId = this.#lastFindingId;
    // These were at work when the process was killed. The sink was saved at the same moment as they were.
    for (const page of this.#partitions().flatMap(({ readings }) => [...readings.values()]))
      for (const reader of page.facts.readers) noteEnd(page.edit(), reader, 'shut-down');
  }

  /** Returns the listener for one life of a built-in producer. Any other producer counts as an outside one. */
  watchProducer(name: string): (event: ClientEvent) => void {
    return this.#sends.watch(name);
  }

  watchConsumer(name: string, group: string): ConsumerWatch {
    return new ConsumerWatch(name, group, this.#partition);
  }

  readonly observe = (event: ClusterEvent): void => {
    switch (event.type) {
      case 'batch-appended':
        return this.#onAppended(event.batch);
      case 'batch-acknowledged':
        return event.batch.acks === 0 ? undefined : this.#onAcknowledged(event.batch, event.repeat);
      case 'records-replicated': {
        const { progress } = this.#partition(event.replica).writes.edit();
        progress.copiedOffset = Math.max(progress.copiedOffset, event.endOffset);
        return;
      }
      case 'high-watermark-advanced': {
        const { history, writes } = this.#partition(event.replica);
        if (event.leaderEpoch === newestEpoch(history.facts))
          writes.edit().progress.highWatermark = event.highWatermark;
        return;
      }
      case 'transaction-state-changed':
        return this.#transactions.onChange(event);
      case 'offsets-committed':
        return this.#onCommitted(event);
      case 'fault-started':
      case 'fault-ended':
      case 'node-state-changed':
        return this.#conditions.observe(event);
      default:
        return this.#onLogChanged(event);
    }
  };

  /** Oldest first. */
  findings(): Finding[] {
    const findings = this.#partitions().flatMap(({ pages }) => pages.flatMap((page) => page.findings()));
    return findings.sort((a, b) => a.id - b.id);
  }

  /** A page of a finding's records. Only a lost one has its content: the others are in the log. */
  recordsOf(findingId: number, skip: number, limit: number): FindingPage | undefined {
    for (const partition of this.#partitions()) {
      const finding = partition.pages.flatMap((page) => page.findings()).find(({ id }) => id === findingId);
      if (finding)
        return {
          finding,
          partition: partition.ref,
          records: this.#lostRecords.list(partition, finding, skip, limit),
        };
    }
    return undefined;
  }

  stakes(group: string, ref: PartitionRef, committed: number): Stake[] {
    const partition = this.#topics.get(ref.topicId)?.[ref.partition];
    const reading = partition?.readings.get(group);
    return partition && reading ? stakesOf(reading.facts, partition.log, committed) : [];
  }

  counters(): LedgerCounters {
    const verdicts = Object.fromEntries(
      VERDICTS.map((verdict) => [verdict, 0]),
    ) as LedgerCounters['verdicts'];
    for (const { verdict, count } of this.findings()) verdicts[verdict] += count;
    let [acknowledged, processed, absorbed] = [0, 0, 0];
    for (const { writes, readings } of this.#partitions()) {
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
    for (const { readings } of this.#partitions()) {
      const page = readings.get(group);
      if (page) forgetProcessed(page.edit());
    }
  }

  readonly #partition = (ref: PartitionRef): PartitionLedger => {
    let partitions = this.#topics.get(ref.topicId);
    if (!partitions) this.#topics.set(ref.topicId, (partitions = []));
    return (partitions[ref.partition] ??= new PartitionLedger(this.#binder, ref));
  };

  #partitions(): PartitionLedger[] {
    return [...this.#topics.values()].flat();
  }

  #onAppended(batch: ProducedBatch): void {
    const partition = this.#partition(batch.replica);
    const bytes = batch.bytes as Buffer;
    this.#lostRecords.onAppended(batch);
    if (isTransactional(bytes)) this.#transactions.add(producerIdOf(bytes), partition, batch, null);
    partition.store(batch, isTransactional(bytes));
    this.#sends.onAppended(batch);
    // Its producer took it for sent already.
    if (batch.acks === 0) this.#onAcknowledged(batch, false);
  }

  #onAcknowledged(batch: ProducedBatch, repeat: boolean): void {
    if (this.#sends.onAcknowledged(batch)) return;
    const partition = this.#partition(batch.replica);
    const bytes = batch.bytes as Buffer;
    const writes = partition.writes.edit();
    if (repeat && overlaps(writes.acknowledged, batch)) return;
    const acknowledgement = partition.acknowledgementOf(batch, batch.clientId);
    writes.acknowledgedCount += batch.endOffset - batch.startOffset;
    if (isTransactional(bytes))
      this.#transactions.add(producerIdOf(bytes), partition, batch, acknowledgement);
    else partition.acknowledge(batch, acknowledgement);
  }

  #onCommitted({ groupId, offsets }: GroupEvent & { type: 'offsets-committed' }): void {
    for (const { topic, partition, offset, previousOffset } of offsets) {
      const reading = this.#topics
        .get(this.#topicIds.get(topic) ?? '')
        ?.[partition]?.readings.get(groupId)
        ?.edit();
      if (reading) noteCommitted(reading, { topic, partition, offset, previousOffset });
    }
  }

  #onLogChanged(event: ClusterEvent): void {
    switch (event.type) {
      case 'leader-elected': {
        const history = this.#partition(event.partition).history.edit();
        const ending = history.leaderships.at(-1);
        if (ending?.brokerId === event.previousLeader) ending.fate = this.#conditions.fateOf(ending.brokerId);
        history.elected = { leaderEpoch: event.leaderEpoch, election: event.election };
        return;
      }
      case 'leadership-taken': {
        const partition = this.#partition(event.replica);
        this.#topicIds.set(event.replica.topic, event.replica.topicId);
        takeLeadership(partition.rewriteHistory(), partition.writes.facts.progress, event);
        return partition.forgetFrom(event.leaderEpoch, event.logEndOffset);
      }
      case 'log-truncated': {
        const { replica, reason, startOffset, endOffset } = event;
        const history = this.#partition(replica).rewriteHistory();
        return noteCut(history, { brokerId: replica.brokerId, reason, startOffset, endOffset });
      }
      case 'segments-deleted':
      case 'log-start-advanced': {
        const { history } = this.#partition(event.partition);
        const leader = leadershipOf(history.facts, newestEpoch(history.facts));
        return leader?.brokerId === event.brokerId ? expire(history.edit(), event.endOffset) : undefined;
      }
      case 'log-cleaned':
        return this.#partition(event.partition).compact(event.removed);
      default:
    }
  }
}
