import type { ConsumerSpec } from '../../../shared/actors/consumer.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import type { PartitionOffset, TopicPartition } from '../../../shared/topic-partition.ts';
import type { ConsumerWatch } from '../../ledger/consumer-watch.ts';
import type { Task } from '../../runtime/task.ts';
import type { ClientContext } from '../context.ts';
import type { Destination } from './destination.ts';
import type { Sink } from './sink.ts';

/** An application's connection to its group's sink. */
export class SinkWriter implements Destination {
  readonly #context: ClientContext;
  readonly #spec: ConsumerSpec;
  readonly #watch: ConsumerWatch;
  readonly #sink: Sink;

  constructor(context: ClientContext, spec: ConsumerSpec, watch: ConsumerWatch) {
    this.#context = context;
    this.#spec = spec;
    this.#watch = watch;
    this.#sink = context.sinks.open(spec.group);
  }

  *write(record: ConsumerRecord): Task<boolean> {
    return this.#sink.write({
      consumer: this.#spec.name,
      record,
      mode: this.#spec.sink,
      atMs: this.#context.clock.wallMs(),
      judge: (effect) =>
        effect === 'ignored'
          ? this.#watch.ignored(record)
          : this.#watch.processed(record, effect === 'updated' ? 'idempotent' : 'applied'),
    });
  }

  /** An offset in a topic that has been deleted says nothing of its successor. */
  storedOffsets(partitions: readonly TopicPartition[]): PartitionOffset[] {
    if (this.#spec.sink !== 'store-offset') return [];
    const topicIds = new Set(this.#context.cluster.status().topics.map(({ id }) => id));
    return partitions
      .flatMap((partition) => this.#sink.storedOffset(partition) ?? [])
      .filter(({ topicId }) => topicIds.has(topicId));
  }
}
