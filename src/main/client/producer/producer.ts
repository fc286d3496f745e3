import type { ProducerInsides } from '../../../shared/actors/pipeline.ts';
import { resolveProducerSettings, type ProducerSettings } from '../../../shared/settings/producer.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { until } from '../../runtime/signal.ts';
import { wait, type Task } from '../../runtime/task.ts';
import type { GroupMetadata } from '../consumer/record.ts';
import type { ClientEnvironment } from '../environment.ts';
import { ClientError } from '../errors.ts';
import { ClusterView } from '../network/cluster-view.ts';
import { Session } from '../network/session.ts';
import type { PartitionOffset } from '../../../shared/topic-partition.ts';
import { Accumulator } from './accumulator.ts';
import { PlainIdentity } from './identity.ts';
import { inspect } from './inspect.ts';
import { Intake } from './intake.ts';
import { Outcomes } from './outcomes.ts';
import type { ProducerPlugins, ProducerRecord, RecordMetadata, SendCallback } from './record.ts';
import { Sender } from './sender.ts';
import { Transactions } from './transactions.ts';

/** Writes records as the Java producer does: serializers, partitioner, accumulator, sender. */
export class Producer {
  readonly #session: Session<ProducerSettings>;
  readonly #view: ClusterView;
  readonly #accumulator: Accumulator;
  readonly #transactions: Transactions | undefined;
  readonly #intake: Intake;
  readonly #outcomes: Outcomes;
  readonly #sender: Sender;
  #isClosing = false;

  constructor(environment: ClientEnvironment, overrides: Overrides, plugins: ProducerPlugins = {}) {
    const settings = resolveProducerSettings(overrides);
    const session = new Session(environment, settings);
    const accumulator = new Accumulator(session);
    const view = new ClusterView(session, () => accumulator.topicsInUse(), true);
    const transactions = settings['transactional.id'] ? new Transactions(session) : undefined;
    const identities =
      transactions ?? (settings['enable.idempotence'] ? new PlainIdentity(session) : undefined);
    this.#session = session;
    this.#view = view;
    this.#accumulator = accumulator;
    this.#transactions = transactions;
    this.#intake = new Intake(session, view, accumulator, transactions, plugins);
    this.#outcomes = new Outcomes(session, view, accumulator, identities);
    this.#sender = new Sender(session, view, accumulator, identities, this.#outcomes);
    this.#sender.start();
  }

  /** As they apply, after the rules that span settings. */
  get settings(): ProducerSettings {
    return this.#session.settings;
  }

  /** A send waits for metadata or for room in the buffer. */
  get isBlocked(): boolean {
    return this.#intake.isBlocked;
  }

  get transaction(): Transactions['status'] | undefined {
    return this.#transactions?.status;
  }

  /** What waits inside it now, for one topic. */
  inspect(topic: string): ProducerInsides {
    return inspect(topic, this.#session, this.#view, this.#accumulator, this.#intake, this.#sender);
  }

  /** Never waits and never throws: the callback hears of every outcome, of a refusal even before this returns. */
  send(record: ProducerRecord, callback?: SendCallback): void {
    if (this.#isClosing)
      this.#intake.refuse(
        record,
        callback,
        new ClientError('ILLEGAL_STATE', 'The producer has been closed.'),
      );
    else this.#intake.accept(record, callback);
  }

  *sendAndWait(record: ProducerRecord): Task<RecordMetadata> {
    const [metadata, error] = yield* wait<Parameters<SendCallback>>((resume) =>
      this.send(record, (...outcome) => resume(outcome)),
    );
    if (error) throw error;
    return metadata;
  }

  /** Waits for as long as Java's `send` would have blocked. A sender that heeds it stays within buffer.memory. */
  *ready(): Task {
    yield* until(this.#session.process, [this.#intake.cleared], () => !this.#intake.isBlocked);
  }

  /** Sends without lingering, and waits until every record so far has been delivered or has failed. */
  *flush(): Task {
    yield* this.#drain(Infinity);
  }

  /** Flushes, then fails whatever is left when the time is up. An open transaction is aborted, if time allows. */
  *close(timeoutMs = Infinity): Task {
    this.#isClosing = true;
    const { process } = this.#session;
    const deadlineMs = process.nowMs() + timeoutMs;
    if (yield* this.#drain(timeoutMs))
      yield* this.#transactions?.abortIfOpen(Math.max(0, deadlineMs - process.nowMs())) ?? [];
    const error = new ClientError(
      'ILLEGAL_STATE',
      'The producer was closed before the record was acknowledged.',
    );
    this.#intake.refuseBlocked(error);
    for (const queue of [...this.#accumulator.active])
      for (const batch of [...queue.sent, ...queue.waiting]) this.#outcomes.fail(queue, batch, error);
    this.#session.close();
  }

  initTransactions(): Task {
    return this.#transactional().init();
  }

  beginTransaction(): void {
    this.#transactional().begin();
  }

  /** The group's offsets then stand or fall with the records of this transaction. */
  sendOffsetsToTransaction(offsets: readonly PartitionOffset[], group: GroupMetadata): Task {
    return this.#transactional().sendOffsets(offsets, group);
  }

  commitTransaction(): Task {
    return this.#transactional().commit(() => this.#drainTransaction());
  }

  abortTransaction(): Task {
    return this.#transactional().abort((error) => {
      this.#intake.refuseBlocked(error);
      return this.#drainTransaction();
    });
  }

  #transactional(): Transactions {
    if (this.#transactions) return this.#transactions;
    throw new ClientError('ILLEGAL_STATE', 'Transactions need a transactional.id.');
  }

  *#drainTransaction(): Task {
    const timeoutMs = this.settings['max.block.ms'];
    if (!(yield* this.#drain(timeoutMs)))
      throw new ClientError(
        'TIMED_OUT',
        `The transaction's records were still unanswered after ${timeoutMs} ms.`,
      );
  }

  /** Returns false if the time ran out first. Records sent meanwhile are not waited for. */
  *#drain(timeoutMs: number): Task<boolean> {
    const { process } = this.#session;
    const deadlineMs = process.nowMs() + timeoutMs;
    const relax = this.#accumulator.hurry();
    try {
      if (!(yield* until(process, [this.#intake.cleared], () => !this.#intake.isBlocked, timeoutMs)))
        return false;
      const isDrained = this.#accumulator.watchPresentBatches();
      return yield* until(process, [this.#accumulator.settled], isDrained, deadlineMs - process.nowMs());
    } finally {
      relax();
    }
  }
}
