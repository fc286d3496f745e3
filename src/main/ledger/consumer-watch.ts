import type { ClientEvent } from '../../shared/events/client.ts';
import type { PartitionRef } from '../../shared/events/cluster.ts';
import type { ConsumerExit } from '../../shared/ledger/causes.ts';
import type { Handling, Step } from '../../shared/ledger/journey.ts';
import type { PartitionLedger } from './partition.ts';
import {
  noteEnd,
  noteIgnored,
  noteNewEpoch,
  notePosition,
  noteProcessed,
  noteRelease,
  noteSwallowed,
  type Reader,
  type Reading,
} from './reading.ts';
import { overlaps, put, rangeOf, remove } from './spans.ts';

export interface RecordRef extends PartitionRef {
  readonly leaderEpoch: number;
  readonly offset: number;
}

/**
 * What work on a record does. `idempotent`: a repeat changes nothing, as with an upsert or a stored offset.
 * `transactional`: it counts only once a transaction commits the record's offset.
 */
export type Effect = 'applied' | 'idempotent' | 'transactional';

/** Of the first time, and of a repeat. */
const HANDLINGS: Record<Effect, [Handling, Handling]> = {
  applied: ['processed', 'repeated'],
  idempotent: ['processed', 'absorbed'],
  transactional: ['transformed', 'transformed'],
};

/** Follows one life of a built-in consumer: its client's events, and what its application does with the records. */
export class ConsumerWatch {
  readonly #consumer: string;
  readonly #group: string;
  readonly #partition: (ref: PartitionRef) => PartitionLedger;
  readonly #readers = new Map<PartitionLedger, Reader>();
  readonly #steps = new Map<Handling, Step>();
  #ended = false;

  constructor(consumer: string, group: string, partition: (ref: PartitionRef) => PartitionLedger) {
    this.#consumer = consumer;
    this.#group = group;
    this.#partition = partition;
  }

  readonly emit = (event: ClientEvent): void => {
    if (this.#ended) return;
    switch (event.type) {
      case 'position-set': {
        const { trail, log } = this.#partition(event.partition);
        trail.note({ type: 'resumed', ...this.#who, offset: event.to, resumption: event.cause });
        return notePosition(...this.#open(event.partition), event, log);
      }
      case 'records-polled':
        this.#open(event.partition)[1].position = event.endOffset;
        return;
      case 'commit-sent':
        for (const { partition, offset } of event.commit.offsets) {
          const last = this.#readerOf(partition)?.lastCommit;
          if (last?.offset === offset && last.trigger === event.commit.trigger) continue;
          const [reading, reader] = this.#open(partition);
          reading.ownCommitOffset = Math.max(reading.ownCommitOffset, offset);
          reader.lastCommit = { offset, trigger: event.commit.trigger };
        }
        return;
      case 'commit-succeeded':
      case 'commit-failed': {
        const code = 'failure' in event ? event.failure.code : null;
        for (const { partition } of event.commit.offsets)
          if (this.#readerOf(partition)?.commitFailure !== code)
            this.#open(partition)[1].commitFailure = code;
        return;
      }
      case 'partitions-revoked':
      case 'partitions-lost':
        for (const partition of event.partitions)
          noteRelease(...this.#open(partition), event.type === 'partitions-lost' ? 'evicted' : 'revoked');
        return;
      case 'group-left':
        if (event.reason !== 'poll-timeout') return;
        for (const { ref } of this.#readers.keys()) noteRelease(...this.#open(ref), 'evicted');
        return;
      default:
    }
  };

  /** What poll returned. Unlike the range in the client's event, it has no markers or gaps. */
  polled(records: readonly RecordRef[]): void {
    for (const record of records) {
      const [reading, reader] = this.#open(record);
      const range = rangeOf(record);
      if (record.leaderEpoch !== reader.polledEpoch)
        noteNewEpoch(reading, reader, range, this.#partition(record).log);
      reader.active = true;
      put(reader.queue, range, null);
      this.#trace(record, 'polled');
    }
  }

  /** Returns true if the group had processed the record before. */
  processed(record: RecordRef, effect: Effect = 'applied'): boolean {
    const [reading, reader] = this.#open(record);
    const range = rangeOf(record);
    const repeat = overlaps(reading.processed, range);
    reading.processedCount++;
    remove(reader.queue, range);
    if (effect === 'transactional') put(reading.provisional, range, null);
    else if (effect === 'idempotent' && repeat) reading.absorbedCount++;
    else noteProcessed(reading, range);
    this.#trace(record, HANDLINGS[effect][repeat ? 1 : 0]);
    return repeat;
  }

  /** The sink turned it away, as its stored offset is higher. Returns true if the group had processed it. */
  ignored(record: RecordRef): boolean {
    const [reading, reader] = this.#open(record);
    this.#trace(record, 'ignored');
    return noteIgnored(reading, reader, rangeOf(record));
  }

  /** The work failed, and the application went on without it. */
  swallowed(record: RecordRef): void {
    this.#trace(record, 'swallowed');
    noteSwallowed(...this.#open(record), rangeOf(record));
  }

  /** Whatever it had polled and not processed is gone with it. */
  ended(exit: ConsumerExit): void {
    if (this.#ended) return;
    this.#ended = true;
    for (const { ref, trail } of this.#readers.keys()) {
      trail.note({ type: 'consumer-ended', ...this.#who, exit });
      noteEnd(...this.#open(ref), exit);
    }
  }

  get #who(): { consumer: string; group: string } {
    return { consumer: this.#consumer, group: this.#group };
  }

  /** One step serves all records that fare alike, which lets the trail join their offsets. */
  #trace(record: RecordRef, type: Handling): void {
    let step = this.#steps.get(type);
    if (!step) this.#steps.set(type, (step = { type, ...this.#who }));
    this.#partition(record).trail.add(rangeOf(record), step);
  }

  /** For a look, which marks nothing to be saved. */
  #readerOf(ref: PartitionRef): Reader | undefined {
    return this.#readers.get(this.#partition(ref));
  }

  #open(ref: PartitionRef): [Reading, Reader] {
    const partition = this.#partition(ref);
    const reading = partition.reading(this.#group).edit();
    let reader = this.#readers.get(partition);
    if (!reader) {
      const consumer = this.#consumer;
      reader = {
        consumer,
        queue: [],
        position: undefined,
        active: false,
        lastCommit: undefined,
        commitFailure: null,
      };
      this.#readers.set(partition, reader);
      reading.readers.push(reader);
    }
    return [reading, reader];
  }
}
