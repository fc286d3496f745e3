import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import { ErrorCode, isRetriable } from '../../protocol/errors.ts';
import type { NewRecord } from '../../protocol/records/record.ts';
import { Signal } from '../../runtime/signal.ts';
import { asError, brokerError, ClientError, clientFailureOf, hasCode } from '../errors.ts';
import type { Alarm } from '../network/alarm.ts';
import type { ClusterView, TopicView } from '../network/cluster-view.ts';
import type { Session } from '../network/session.ts';
import type { Accumulator } from './accumulator.ts';
import { NO_SEND_ID } from './batch.ts';
import type { PartitionQueue } from './partition-queue.ts';
import { Placement } from './placement.ts';
import type { ProducerPlugins, ProducerRecord, SendCallback } from './record.ts';
import { serialize } from './serialize.ts';
import type { Transactions } from './transactions.ts';

/** A record on its way to a batch. */
interface Send {
  readonly record: ProducerRecord;
  readonly callback: SendCallback | undefined;
  readonly serialized: NewRecord;
  /** Kept while it waits for memory, so that the partitioner is asked once. */
  queue: PartitionQueue | undefined;
  deadlineMs: number;
}

/**
 * The application's side of the pipeline: serializers, partitioner, batch. Where Java's `send` would block
 * for metadata or memory, the record waits here instead, and later ones wait behind it.
 */
export class Intake {
  /** No send waits any longer. */
  readonly cleared = new Signal();
  readonly #session: Session<ProducerSettings>;
  readonly #view: ClusterView;
  readonly #accumulator: Accumulator;
  readonly #transactions: Transactions | undefined;
  readonly #plugins: ProducerPlugins;
  readonly #placement: Placement;
  readonly #alarm: Alarm;
  #blocked: Send[] = [];
  #firstBlocked = 0;

  constructor(
    session: Session<ProducerSettings>,
    view: ClusterView,
    accumulator: Accumulator,
    transactions: Transactions | undefined,
    plugins: ProducerPlugins,
  ) {
    this.#session = session;
    this.#view = view;
    this.#accumulator = accumulator;
    this.#transactions = transactions;
    this.#plugins = plugins;
    this.#placement = new Placement(session.settings, session.random, plugins.partitioner);
    this.#alarm = session.alarm(() => this.#resume());
    for (const signal of [view.changed, accumulator.settled])
      signal.listen(() => this.isBlocked && this.#alarm.ringSoon());
  }

  get isBlocked(): boolean {
    return this.#firstBlocked < this.#blocked.length;
  }

  get blockedCount(): number {
    return this.#blocked.length - this.#firstBlocked;
  }

  accept(record: ProducerRecord, callback: SendCallback | undefined): void {
    const { process, settings } = this.#session;
    try {
      this.#transactions?.checkSend();
      const serialized = serialize(record, this.#plugins, settings, process);
      const send: Send = { record, callback, serialized, queue: undefined, deadlineMs: 0 };
      if (!this.isBlocked && this.#admit(send)) return;
      send.deadlineMs = process.nowMs() + settings['max.block.ms'];
      this.#blocked.push(send);
      this.#alarm.ringBy(send.deadlineMs);
    } catch (error) {
      this.refuse(record, callback, asError(error));
    }
  }

  refuse(record: ProducerRecord, callback: SendCallback | undefined, error: Error): void {
    const { topic, partition = -1, sendId = NO_SEND_ID } = record;
    // A send outside the transaction is no part of it, and must not upset a commit that is under way.
    if (!hasCode(error, 'ILLEGAL_STATE')) this.#transactions?.spoil(error);
    this.#session.emit({ type: 'record-refused', sendId, topic, failure: clientFailureOf(error) });
    if (!this.#session.crashed) callback?.({ topic, partition, offset: -1, timestampMs: -1 }, error);
  }

  refuseBlocked(error: Error): void {
    const blocked = this.#blocked.splice(0).slice(this.#firstBlocked);
    this.#firstBlocked = 0;
    for (const { record, callback } of blocked) this.refuse(record, callback, error);
    this.cleared.notify();
  }

  #resume(): void {
    for (let send; (send = this.#blocked[this.#firstBlocked]) && !this.#session.crashed;) {
      let failure: Error | undefined;
      try {
        if (!this.#admit(send)) {
          if (send.deadlineMs > this.#session.process.nowMs()) break;
          failure = this.#timeoutOf(send);
        }
      } catch (error) {
        failure = asError(error);
      }
      this.#firstBlocked++;
      if (failure) this.refuse(send.record, send.callback, failure);
    }
    if (this.#firstBlocked * 2 >= this.#blocked.length) {
      this.#blocked = this.#blocked.slice(this.#firstBlocked);
      this.#firstBlocked = 0;
    }
    const first = this.#blocked[this.#firstBlocked];
    if (first) this.#alarm.ringBy(first.deadlineMs);
    else this.cleared.notify();
  }

  /** Returns false if the record must wait. */
  #admit(send: Send): boolean {
    const { record, serialized, callback } = send;
    const topic = this.#accumulator.topic(record.topic);
    if (!send.queue) {
      const layout = this.#layoutFor(record);
      if (!layout) return false;
      send.queue = this.#placement.place(record, serialized.key, topic, layout);
    }
    const { sendId = NO_SEND_ID } = record;
    const choice = this.#placement.choiceFor(record, serialized.key);
    const bytes = this.#accumulator.append(send.queue, serialized, choice, sendId, callback);
    if (bytes === 0) return false;

    if (choice === 'sticky' && topic.sticky) topic.sticky.bytes += bytes;
    this.#transactions?.enlist(send.queue);
    if (sendId !== NO_SEND_ID)
      this.#session.emit({
        type: 'record-partitioned',
        sendId,
        partition: this.#view.refTo(send.queue),
        choice,
      });
    return true;
  }

  /** Asks for metadata if the topic, or the partition that the record names, is not known yet. */
  #layoutFor({ topic: name, partition = 0 }: ProducerRecord): TopicView | undefined {
    const layout = this.#view.topics.get(name);
    if (layout && layout.partitionCount > Math.max(0, partition)) return layout;
    if (layout && layout.errorCode !== ErrorCode.NONE && !isRetriable(layout.errorCode))
      throw brokerError(layout.errorCode, `Looking up the topic "${name}"`);
    const topic = this.#accumulator.topic(name);
    if (this.#accumulator.isInUse(topic)) this.#view.requestRefresh();
    else this.#view.refreshNow();
    topic.lastUsedMs = this.#session.process.nowMs();
    if (this.#view.refusal) throw this.#view.refusal;
    return undefined;
  }

  #timeoutOf({ record: { topic, partition }, queue }: Send): ClientError {
    const after = `after ${this.#session.settings['max.block.ms']} ms`;
    if (queue) return new ClientError('TIMED_OUT', `There was no room in buffer.memory ${after}.`);
    const missing = this.#view.topics.get(topic)?.partitionCount
      ? `Partition ${partition} of topic`
      : 'Topic';
    const cause = this.#view.lastError?.message ?? '';
    return new ClientError(
      'TIMED_OUT',
      `${missing} ${topic} not present in metadata ${after}. ${cause}`.trimEnd(),
    );
  }
}
