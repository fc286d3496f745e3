import type { ClientEvent, ProducerBatchRef } from '../../shared/events/client.ts';
import type { PartitionRef, ProducedBatch } from '../../shared/events/cluster.ts';
import type { RecordRange } from '../../shared/ledger/findings.ts';
import { isTransactional } from '../protocol/records/batch.ts';
import type { Clock, Timer } from '../runtime/clock.ts';
import type { LostRecords } from './lost-records.ts';
import type { PartitionLedger } from './partition.ts';
import { isMishap, type SentBatch } from './retries.ts';
import { overlaps, put, remove, type Spans } from './spans.ts';

/** A batch of a built-in producer on its way. It is garbage once neither producer nor network has it. */
interface Flight {
  readonly partition: PartitionLedger;
  readonly batch: SentBatch;
  readonly count: number;
  /** The producer's next batch for this partition. */
  next?: Flight;
  listed: boolean;
  /** With acks=0: the wait for its append, and then its place among the missing. */
  overdue?: Timer;
  unarrived?: { missing: Spans; numbers: RecordRange };
}

export interface SendContext {
  readonly clock: Clock;
  readonly lostRecords: LostRecords;
  partition(ref: PartitionRef): PartitionLedger;
  /** How long a request may be on its way before it counts as gone. */
  transitLimitMs(): number;
}

/** Ties what built-in producers sent and were told to what brokers appended. */
export class Sends {
  readonly #context: SendContext;
  readonly #inTransit = new WeakMap<Uint8Array, Flight>();
  readonly #watched = new WeakMap<Uint8Array, SentBatch>();

  constructor(context: SendContext) {
    this.#context = context;
  }

  isWatched({ bytes }: ProducedBatch): boolean {
    return this.#watched.has(bytes);
  }

  /** Returns false for an outside producer's batch. For the others, what counts is what the producer heard. */
  onAcknowledged(acknowledged: ProducedBatch): boolean {
    const batch = this.#watched.get(acknowledged.bytes);
    const copy = batch?.copies.find((candidate) => overlaps([candidate], acknowledged));
    if (copy) copy.confirmed = true;
    // Each attempt is answered once, while a broker may keep its bytes for long.
    this.#watched.delete(acknowledged.bytes);
    return batch !== undefined;
  }

  /** Returns the listener for one life of a producer. */
  watch(producer: string): (event: ClientEvent) => void {
    const flights = new WeakMap<readonly number[], Flight>();
    const newest = new WeakMap<PartitionLedger, Flight>();
    const launch = ({ partition: ref, sendIds }: ProducerBatchRef): Flight => {
      const partition = this.#context.partition(ref);
      const batch: SentBatch = { producer, copies: [], outcome: 'pending' };
      const flight: Flight = { partition, batch, count: sendIds.length, listed: false };
      const previous = newest.get(partition);
      if (previous) previous.next = flight;
      newest.set(partition, flight);
      flights.set(sendIds, flight);
      return flight;
    };

    return (event) => {
      if (!('sendIds' in event)) return;
      const flight = flights.get(event.sendIds);
      if (event.type === 'batch-sent') {
        const bytes = event.bytes as Buffer;
        // A transaction is idempotent, and commits only if every batch was delivered: the brokers see it all.
        if (!isTransactional(bytes)) this.#onSent(flight ?? launch(event), bytes, event);
      } else if (flight && event.type === 'batch-retrying') {
        flight.batch.retryCode ??= event.failure.code;
      } else if (flight) {
        if (event.type === 'batch-failed') flight.batch.failureCode = event.failure.code;
        else flight.partition.writes.edit().acknowledgedCount += flight.count;
        flight.batch.outcome = event.type === 'batch-failed' ? 'failed' : 'delivered';
        this.#file(flight);
      }
    };
  }

  onAppended(appended: ProducedBatch): void {
    const flight = this.#inTransit.get(appended.bytes);
    if (!flight) return;
    this.#inTransit.delete(appended.bytes);
    const { partition, batch } = flight;
    flight.overdue?.cancel();
    if (flight.unarrived) {
      partition.mishaps.edit();
      remove(flight.unarrived.missing, flight.unarrived.numbers);
    }
    const { leaderEpoch, startOffset, endOffset } = appended;
    const acknowledgement = partition.acknowledgementOf(appended, batch.producer);
    batch.copies.push({
      leaderEpoch,
      startOffset,
      endOffset,
      acknowledgement,
      overtakenBy: overtakers(flight),
    });
    this.#file(flight);
  }

  #onSent(flight: Flight, bytes: Buffer, { acks, brokerId }: { acks: number; brokerId: number }): void {
    this.#inTransit.set(bytes, flight);
    this.#watched.set(bytes, flight.batch);
    if (acks !== 0) return;
    flight.overdue?.cancel();
    flight.overdue = this.#context.clock.after(this.#context.transitLimitMs(), () => {
      const { partition, batch, count } = flight;
      if (batch.outcome !== 'delivered') return;
      const { unarrived } = partition.mishaps.edit();
      let entry = unarrived.find((other) => other.producer === batch.producer && other.brokerId === brokerId);
      if (!entry)
        unarrived.push((entry = { producer: batch.producer, brokerId, missing: [], nextNumber: 0 }));
      this.#context.lostRecords.keepUnarrived(partition.ref, entry, bytes);
      const numbers = {
        leaderEpoch: 0,
        startOffset: entry.nextNumber,
        endOffset: (entry.nextNumber += count),
      };
      put(entry.missing, numbers, null);
      flight.unarrived = { missing: entry.missing, numbers };
    });
  }

  /** A batch that went as it should folds into the partition's spans, and costs nothing more. */
  #file(flight: Flight): void {
    const { partition, batch } = flight;
    const [first] = batch.copies;
    if (!first) return;
    if (!isMishap(batch)) {
      if (batch.outcome === 'delivered') partition.acknowledge(first, first.acknowledgement);
      return;
    }
    partition.mishaps.edit();
    remove(partition.writes.edit().acknowledged, first);
    if (!flight.listed) partition.list(batch);
    flight.listed = true;
  }
}

function overtakers(flight: Flight): RecordRange[] {
  const firstByEpoch = new Map<number, RecordRange>();
  for (let later = flight.next; later; later = later.next) {
    for (const { leaderEpoch, startOffset, endOffset } of later.batch.copies) {
      if (startOffset < (firstByEpoch.get(leaderEpoch)?.startOffset ?? Infinity))
        firstByEpoch.set(leaderEpoch, { leaderEpoch, startOffset, endOffset });
    }
  }
  return [...firstByEpoch.values()];
}
