import { logStartOf } from '../../../shared/cluster/log-start.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Consumer } from '../../client/consumer/consumer.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { partitionName, type TopicPartition } from '../../client/topic-partition.ts';
import type { Task } from '../../runtime/task.ts';
import type { Stage } from '../stage.ts';
import { asOperator, CALL_TIMEOUT_MS, describePartition, describeTopic } from '../operator/operator.ts';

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
