import type { PartitionChoice } from '../../../shared/events/client.ts';
import type { Codec } from '../../protocol/records/batch.ts';
import { BatchBuilder } from '../../protocol/records/builder.ts';
import { readRecords } from '../../protocol/records/reader.ts';
import type { NewRecord } from '../../protocol/records/record.ts';
import type { ClientError } from '../errors.ts';
import type { SendCallback } from './record.ts';

export const NO_SEND_ID = -1;

export interface ProducerIdentity {
  readonly producerId: number;
  readonly producerEpoch: number;
}

/** What lets a broker tell a batch for a repeat, or for out of turn. */
export interface Numbering extends ProducerIdentity {
  readonly baseSequence: number;
  /** Counts batches, where the sequence counts records. */
  readonly ordinal: number;
}

/** Records for one partition that are sent, retried and answered as one. */
export class ProducerBatch {
  /** Rises with each batch that the producer opens. */
  readonly serial: number;
  readonly createdMs: number;
  /** Its share of buffer.memory. */
  readonly reservedBytes: number;
  readonly sendIds: number[] = [];
  readonly callbacks: (SendCallback | undefined)[] = [];
  readonly timestampsMs: number[] = [];
  readonly #builder = new BatchBuilder();
  /** Closed to further records. */
  sealed = false;
  state: 'waiting' | 'in-flight' | 'done' = 'waiting';
  /** How its records were partitioned. Undefined if they differ. */
  choice: PartitionChoice | undefined;
  attempts = 0;
  /** An attempt got no answer, and may still be waiting unread at the broker. */
  isInDoubt = false;
  numbering: Numbering | undefined;
  /** Set after a failed attempt. The backoff ends early if the leader changes. */
  retry: { readonly dueMs: number; readonly leaderEpoch: number; readonly error: ClientError } | undefined;

  constructor(serial: number, createdMs: number, reservedBytes: number) {
    this.serial = serial;
    this.createdMs = createdMs;
    this.reservedBytes = reservedBytes;
  }

  get count(): number {
    return this.#builder.count;
  }

  /** Before compression. */
  get sizeBytes(): number {
    return this.#builder.sizeBytes;
  }

  get isFull(): boolean {
    return this.sealed || this.sizeBytes >= this.reservedBytes;
  }

  hasRoomFor(record: NewRecord): boolean {
    return !this.sealed && this.#builder.sizeWith(record) <= this.reservedBytes;
  }

  add(record: NewRecord, sendId: number, callback: SendCallback | undefined): void {
    this.#builder.add(record);
    this.sendIds.push(sendId);
    this.callbacks.push(callback);
    this.timestampsMs.push(record.timestampMs);
  }

  /** New bytes for each attempt, since sending hands them over. */
  build(codec: Codec, transactional: boolean): Buffer {
    return this.#builder.build({ ...this.numbering, codec, transactional });
  }

  /** Two halves that keep its age, its sequences and its share of memory. */
  split(): ProducerBatch[] {
    const records = readRecords(this.#builder.build());
    const middle = records.length >> 1;
    return [this.#part(records.slice(0, middle), 0), this.#part(records.slice(middle), middle)];
  }

  #part(records: readonly NewRecord[], from: number): ProducerBatch {
    const part = new ProducerBatch(this.serial, this.createdMs, this.reservedBytes / 2);
    records.forEach((record, index) =>
      part.add(record, this.sendIds[from + index] ?? NO_SEND_ID, this.callbacks[from + index]),
    );
    part.sealed = true;
    part.choice = this.choice;
    part.isInDoubt = this.isInDoubt;
    part.numbering = this.numbering && {
      ...this.numbering,
      baseSequence: sequenceAfter(this.numbering.baseSequence, from),
    };
    return part;
  }
}

/** Sequences wrap from the largest int32 to 0. */
export function sequenceAfter(sequence: number, count: number): number {
  return (sequence + count) & 0x7fffffff;
}
