import type { PartitionChoice } from '../../../shared/events/client.ts';
import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import { BatchBuilder } from '../../protocol/records/builder.ts';
import type { NewRecord } from '../../protocol/records/record.ts';
import { Signal } from '../../runtime/signal.ts';
import type { Session } from '../network/session.ts';
import { ProducerBatch } from './batch.ts';
import type { PartitionQueue } from './partition-queue.ts';
import type { SendCallback } from './record.ts';
import { TopicQueues } from './topic-queues.ts';

const EMPTY_BATCH = new BatchBuilder();

/** The size of a batch that holds this record alone. */
export function sizeAlone(record: NewRecord): number {
  return EMPTY_BATCH.sizeWith(record);
}

/** Gathers records into batches by partition, within buffer.memory. */
export class Accumulator {
  /** The queues that hold unfinished batches. */
  readonly active = new Set<PartitionQueue>();
  /** A batch was opened, filled up, or must wait no longer. */
  readonly filled = new Signal();
  /** A batch is finished and its callbacks have run. */
  readonly settled = new Signal();
  readonly #session: Session<ProducerSettings>;
  readonly #topics = new Map<string, TopicQueues>();
  #usedBytes = 0;
  #opened = 0;
  #flushes = 0;
  #isExhausted = false;

  constructor(session: Session<ProducerSettings>) {
    this.#session = session;
  }

  /** Whether batches go out without lingering. */
  get isUrgent(): boolean {
    return this.#flushes > 0 || this.#isExhausted;
  }

  get usedBytes(): number {
    return this.#usedBytes;
  }

  stickyPartitionOf(topic: string): number | undefined {
    return this.#topics.get(topic)?.sticky?.queue.partition;
  }

  topic(name: string): TopicQueues {
    let topic = this.#topics.get(name);
    if (!topic) this.#topics.set(name, (topic = new TopicQueues(name)));
    return topic;
  }

  isInUse(topic: TopicQueues): boolean {
    const { process, settings } = this.#session;
    return process.nowMs() - topic.lastUsedMs < settings['metadata.max.idle.ms'] || !topic.isEmpty;
  }

  topicsInUse(): string[] {
    return [...this.#topics].filter(([, topic]) => this.isInUse(topic)).map(([name]) => name);
  }

  /** Returns the bytes that the record took, or 0 if it needs a new batch and there is no memory for one. */
  append(
    queue: PartitionQueue,
    record: NewRecord,
    choice: PartitionChoice,
    sendId: number,
    callback: SendCallback | undefined,
  ): number {
    const last = queue.waiting.at(-1);
    const batch = last?.hasRoomFor(record) ? last : this.#open(queue, record);
    if (!batch) return 0;
    const bytesBefore = batch === last ? batch.sizeBytes : 0;
    batch.choice = batch !== last || batch.choice === choice ? choice : undefined;
    batch.add(record, sendId, callback);
    if (batch !== last || batch.isFull) this.filled.notify();
    return batch.sizeBytes - bytesBefore;
  }

  remove(queue: PartitionQueue, batch: ProducerBatch, delivered: boolean): void {
    queue.remove(batch, delivered);
    if (queue.isEmpty) this.active.delete(queue);
    this.#usedBytes -= batch.reservedBytes;
    this.#isExhausted = false;
  }

  /** A test of whether the batches that exist now are all finished. Their halves count, if they are split. */
  watchPresentBatches(): () => boolean {
    const queues = [...this.active];
    const newest = this.#opened;
    const isPast = ({ oldest }: PartitionQueue): boolean => !oldest || oldest.serial > newest;
    return () => {
      for (let last; (last = queues.at(-1)) && isPast(last);) queues.pop();
      return queues.length === 0;
    };
  }

  /** Ends all lingering until the returned function is called. */
  hurry(): () => void {
    this.#flushes++;
    this.filled.notify();
    return () => this.#flushes--;
  }

  #open(queue: PartitionQueue, record: NewRecord): ProducerBatch | undefined {
    const { process, settings } = this.#session;
    const last = queue.waiting.at(-1);
    if (last) last.sealed = true;
    const reservedBytes = Math.max(
      Math.min(settings['batch.size'], settings['buffer.memory']),
      sizeAlone(record),
    );
    this.#isExhausted = this.#usedBytes + reservedBytes > settings['buffer.memory'];
    if (this.#isExhausted) {
      this.filled.notify();
      return undefined;
    }
    const batch = new ProducerBatch(++this.#opened, process.nowMs(), reservedBytes);
    this.#usedBytes += reservedBytes;
    this.topic(queue.topic).lastUsedMs = batch.createdMs;
    queue.waiting.push(batch);
    this.active.add(queue);
    return batch;
  }
}
