import type { PartitionRef } from '../../../shared/events/cluster.ts';
import type { ConsumerSettings } from '../../../shared/settings/consumer.ts';
import { MalformedError } from '../../protocol/bytes/byte-reader.ts';
import { KafkaError } from '../../protocol/errors.ts';
import {
  hasValidCrc,
  isControl,
  isLogAppendTime,
  lastOffsetOf,
  leaderEpochOf,
  splitBatches,
} from '../../protocol/records/batch.ts';
import { RecordCursor } from '../../protocol/records/reader.ts';
import { ClientError } from '../errors.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { AbortFilter, type AbortedTransaction } from './abort-filter.ts';
import type { Position } from './assigned-partition.ts';
import type { ConsumerRecord } from './record.ts';

export interface FetchedData {
  readonly records: readonly Buffer[];
  readonly abortedTransactions: readonly AbortedTransaction[] | null;
}

interface OpenBatch {
  readonly batch: Buffer;
  readonly cursor: RecordCursor;
}

/** One partition's share of a fetch response. Its batches are decoded only as poll comes to them. */
export class FetchedRecords {
  readonly partition: PartitionRef;
  readonly brokerId: number;
  readonly #settings: ConsumerSettings;
  /** In reverse, so that the next is the last. */
  readonly #batches: Buffer[];
  readonly #aborts: AbortFilter;
  #open: OpenBatch | undefined;
  #offset: number;
  #leaderEpoch: number;
  /** The batch after the position cannot be read. */
  error: ClientError | undefined;

  constructor(
    partition: PartitionRef,
    brokerId: number,
    data: FetchedData,
    from: Position,
    settings: ConsumerSettings,
  ) {
    this.partition = partition;
    this.brokerId = brokerId;
    this.#settings = settings;
    this.#batches = data.records.flatMap((chunk) => splitBatches(chunk)).reverse();
    const aborted = settings['isolation.level'] === 'read_committed' ? data.abortedTransactions : null;
    this.#aborts = new AbortFilter(aborted);
    this.#offset = from.offset;
    this.#leaderEpoch = from.leaderEpoch;
  }

  get position(): Position {
    return { offset: this.#offset, leaderEpoch: this.#leaderEpoch };
  }

  get isDrained(): boolean {
    return !this.#open && this.#batches.length === 0;
  }

  /** Adds records until the list has `limit` of them. */
  drainInto(records: ConsumerRecord[], limit: number): void {
    try {
      while (records.length < limit && (this.#open ??= this.#openNext()))
        this.#read(this.#open, records, limit);
    } catch (error) {
      if (!(error instanceof KafkaError)) throw error;
      this.error = new ClientError(
        'CORRUPT_MESSAGE',
        `The batch at offset ${this.#offset} of ${partitionName(this.partition)} cannot be read. ${error.message}`,
      );
    }
  }

  #read({ batch, cursor }: OpenBatch, records: ConsumerRecord[], limit: number): void {
    const { topic, topicId, partition } = this.partition;
    const leaderEpoch = leaderEpochOf(batch);
    const lastOffset = lastOffsetOf(batch);
    const timestampType = isLogAppendTime(batch) ? 'LogAppendTime' : 'CreateTime';
    while (this.#offset <= lastOffset) {
      if (records.length >= limit) return;
      if (!cursor.next()) break;
      // The broker sends the whole batch that holds the fetch offset.
      if (cursor.offset < this.#offset) continue;
      const { offset, timestampMs, key, value, headers } = cursor.record();
      records.push({
        topic,
        topicId,
        partition,
        offset,
        leaderEpoch,
        timestampMs,
        timestampType,
        key,
        value,
        headers,
      });
      this.#offset = offset + 1;
      this.#leaderEpoch = leaderEpoch;
    }
    this.#pass(batch);
    this.#open = undefined;
  }

  #openNext(): OpenBatch | undefined {
    for (let batch; (batch = this.#batches.pop()); this.#pass(batch)) {
      if (this.#settings['check.crcs'] && !hasValidCrc(batch))
        throw new MalformedError('Its checksum is wrong.');
      if (!this.#aborts.isAborted(batch) && !isControl(batch))
        return { batch, cursor: new RecordCursor(batch) };
    }
    return undefined;
  }

  /** Compaction may have taken a batch's last records, but the batch remembers where it ended. */
  #pass(batch: Buffer): void {
    if (lastOffsetOf(batch) < this.#offset) return;
    this.#offset = lastOffsetOf(batch) + 1;
    this.#leaderEpoch = leaderEpochOf(batch);
  }
}
