import type { Params } from '../../../shared/api.ts';
import { logStartOf } from '../../../shared/cluster/log-start.ts';
import type { RecordPage, RecordView } from '../../../shared/records.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Consumer } from '../../client/consumer/consumer.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { partitionName, type TopicPartition } from '../../client/topic-partition.ts';
import { payloadOf } from '../../ledger/payload.ts';
import type { Task } from '../../runtime/task.ts';
import type { Stage } from '../stage.ts';
import { asOperator, CALL_TIMEOUT_MS, describePartition, describeTopic } from '../operator/operator.ts';

const MAX_PAYLOAD_BYTES = 64 * 1024;
/** Shared among a page's records, so that a page of large ones stays small. */
const PAGE_PAYLOAD_BYTES = 2 * 1024 * 1024;
const POLL_MS = 20;

/** Reads the part of a partition that consumers can see. */
export class PartitionReader {
  readonly logStartOffset: number;
  readonly highWatermark: number;
  readonly #consumer: Consumer;
  readonly #partition: TopicPartition;

  static use<T>(stage: Stage, partition: TopicPartition, use: (reader: PartitionReader) => Task<T>): Task<T> {
    const status = describePartition(describeTopic(stage.cluster, partition.topic), partition.partition);
    const state = stage.cluster.status().brokers.find(({ id }) => id === status.leader)?.state;
    if (state !== 'running')
      throw new UserError(`${partitionName(partition)} cannot be read until it has a running leader.`);
    return asOperator(stage, (environment, settings) => {
      const own = {
        'allow.auto.create.topics': 'false',
        'auto.offset.reset': 'earliest',
        'fetch.max.wait.ms': '0',
      };
      const consumer = new Consumer(environment, { ...settings, ...own });
      return use(new PartitionReader(consumer, partition, logStartOf(status), status.highWatermark));
    });
  }

  private constructor(
    consumer: Consumer,
    partition: TopicPartition,
    logStartOffset: number,
    highWatermark: number,
  ) {
    this.logStartOffset = logStartOffset;
    this.highWatermark = highWatermark;
    this.#consumer = consumer;
    this.#partition = partition;
    consumer.assign([partition]);
  }

  /** Gives each record in the range to `visit`, until it returns false. */
  *scan(startOffset: number, endOffset: number, visit: (record: ConsumerRecord) => boolean): Task {
    const end = Math.min(endOffset, this.highWatermark);
    let position = Math.max(startOffset, this.logStartOffset);
    if (position < end) this.#consumer.seek({ ...this.#partition, offset: position });
    for (let idleMs = 0; position < end;) {
      if (idleMs > CALL_TIMEOUT_MS)
        throw new UserError(`The leader of ${partitionName(this.#partition)} does not answer.`);
      for (const record of yield* this.#consumer.poll(POLL_MS))
        if (record.offset >= end || !visit(record)) return;
      // Markers move the position without giving a record.
      const next = yield* this.#consumer.position(this.#partition);
      idleMs = next > position ? 0 : idleMs + POLL_MS;
      position = next;
    }
  }
}

export function browseRecords(
  stage: Stage,
  { topic, partition, from, limit }: Params<'browseRecords'>,
): Task<RecordPage> {
  const limitBytes = Math.min(MAX_PAYLOAD_BYTES, Math.floor(PAGE_PAYLOAD_BYTES / limit));
  return PartitionReader.use(stage, { topic, partition }, function* (reader) {
    const { logStartOffset, highWatermark } = reader;
    let records: RecordView[] = [];
    if (from !== 'latest') {
      const take = (record: ConsumerRecord): boolean => records.push(viewOf(record, limitBytes)) < limit;
      yield* reader.scan(from === 'earliest' ? 0 : from, highWatermark, take);
      const nextOffset = (records[limit - 1]?.offset ?? highWatermark - 1) + 1;
      return { records, nextOffset, logStartOffset, highWatermark };
    }
    // Offsets are no count of records, so it steps back ever further until the page is full.
    for (
      let end = highWatermark, step = limit;
      records.length < limit && end > logStartOffset;
      end -= step, step *= 2
    ) {
      const earlier: RecordView[] = [];
      yield* reader.scan(end - step, end, (record) => {
        if (earlier.push(viewOf(record, limitBytes)) > limit) earlier.shift();
        return true;
      });
      records = [...earlier, ...records].slice(-limit);
    }
    return { records, nextOffset: highWatermark, logStartOffset, highWatermark };
  });
}

function viewOf(
  { offset, leaderEpoch, timestampMs, key, value, headers }: ConsumerRecord,
  limitBytes: number,
): RecordView {
  return {
    offset,
    leaderEpoch,
    timestampMs,
    key: payloadOf(key, limitBytes),
    value: payloadOf(value, limitBytes),
    headers: headers.map((header) => ({ key: header.key, value: payloadOf(header.value, limitBytes) })),
  };
}
