import type { TransactionStatus } from '../../../shared/actors/producer.ts';
import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import type { GroupMetadata } from '../consumer/record.ts';
import { ClientError, expected, hasCode } from '../errors.ts';
import type { Session } from '../network/session.ts';
import type { PartitionOffset } from '../../../shared/topic-partition.ts';
import type { ProducerIdentity } from './batch.ts';
import type { IdentitySource } from './identity.ts';
import type { PartitionQueue } from './partition-queue.ts';
import { TransactionRequests } from './transaction-requests.ts';

type State = 'uninitialized' | 'ready' | 'open' | 'committing' | 'aborting' | 'fenced';

const STATE_WORDS: Record<Exclude<State, 'fenced'>, string> = {
  uninitialized: 'initTransactions has not been called',
  ready: 'no transaction is open',
  open: 'a transaction is open',
  committing: 'a commit is unfinished, and can only be tried again',
  aborting: 'an abort is unfinished, and can only be tried again',
};

/** The life of a transactional producer (KIP-98): its epoch, and the partitions of its open transaction. */
export class Transactions implements IdentitySource {
  readonly changed = new Signal();
  readonly #session: Session<ProducerSettings>;
  readonly #requests: TransactionRequests;
  /** True once the coordinator knows that the partition is part of the transaction. */
  readonly #partitions = new Map<PartitionQueue, boolean>();
  #state: State = 'uninitialized';
  #identity: ProducerIdentity = { producerId: -1, producerEpoch: -1 };
  /** The coordinator may have a transaction open, which must then be ended. */
  #isStarted = false;
  #isAdding = false;
  /** Once set, the transaction can only be aborted. */
  error: Error | undefined;

  constructor(session: Session<ProducerSettings>) {
    this.#session = session;
    this.#requests = new TransactionRequests(session);
  }

  get status(): Pick<TransactionStatus, 'state' | 'producerId' | 'epoch'> {
    const state = this.#state === 'open' && this.error ? 'abortable' : this.#state;
    return { state, producerId: this.#identity.producerId, epoch: this.#identity.producerEpoch };
  }

  identityFor(queue: PartitionQueue): ProducerIdentity | undefined {
    return this.#partitions.get(queue) ? this.#identity : undefined;
  }

  /** Only the coordinator may raise the epoch, which it does after the abort. */
  nextEpoch(): undefined {}

  spoil(error: Error): void {
    if (hasCode(error, 'PRODUCER_FENCED')) this.#state = 'fenced';
    else if (this.error || (this.#state !== 'open' && this.#state !== 'committing')) return;
    else this.#state = 'open';
    this.error = error;
    this.changed.notify();
  }

  checkSend(): void {
    this.#expectUnspoilt('send a record', 'open');
  }

  enlist(queue: PartitionQueue): void {
    if (this.#partitions.has(queue)) return;
    this.#partitions.set(queue, false);
    if (this.#isAdding) return;
    this.#isAdding = true;
    this.#session.process.soon(() => start(this.#addPartitions()));
  }

  /** Fences every earlier producer with this transactional id, and ends the transaction that it left open. */
  *init(): Task {
    this.#expect('call initTransactions', 'uninitialized');
    this.#identity = yield* this.#guarded(this.#requests.initProducerId(this.#identity));
    this.#state = 'ready';
  }

  begin(): void {
    this.#expect('begin a transaction', 'ready');
    this.#state = 'open';
    this.#session.emit({ type: 'transaction-begun' });
  }

  *sendOffsets(offsets: readonly PartitionOffset[], group: GroupMetadata): Task {
    this.#expectUnspoilt('send offsets', 'open');
    if (offsets.length === 0) return;
    this.#isStarted = true;
    try {
      yield* this.#requests.commitOffsets(this.#identity, offsets, group);
    } catch (error) {
      // Even after a timeout, or the records could be committed without their offsets.
      this.spoil(expected(error));
      throw error;
    }
  }

  /** `drain` waits for the batches that are under way. */
  *commit(drain: () => Task): Task {
    this.#expectUnspoilt('commit', 'open', 'committing');
    this.#state = 'committing';
    yield* drain();
    this.#expectUnspoilt('commit', 'open', 'committing');
    yield* this.#end(true);
    this.#finish('transaction-committed');
  }

  /** `drain` also refuses the sends that are still blocked. */
  *abort(drain: (reason: Error) => Task): Task {
    this.#expect('abort', 'open', 'aborting');
    const reason = new ClientError(
      'TRANSACTION_ABORTED',
      'The transaction was aborted before the record was sent.',
    );
    this.spoil(reason);
    this.#state = 'aborting';
    yield* drain(reason);
    yield* this.#end(false);
    if (this.#partitions.keys().some((queue) => queue.hasGap))
      this.#identity = yield* this.#guarded(this.#requests.initProducerId(this.#identity));
    this.#finish('transaction-aborted');
  }

  /** So that readers need not wait for the transaction to time out. A failure changes nothing for the caller. */
  *abortIfOpen(timeoutMs: number): Task {
    if (this.#state !== 'open') return;
    try {
      yield* this.#session.retrying('The abort', timeoutMs, () => this.#end(false));
      this.#finish('transaction-aborted');
    } catch (error) {
      expected(error);
    }
  }

  *#end(committed: boolean): Task {
    const { process, settings } = this.#session;
    if (!(yield* until(process, [this.changed], () => !this.#isAdding, settings['max.block.ms'])))
      throw new ClientError('TIMED_OUT', 'The transaction coordinator did not answer in time.');
    if (this.#isStarted) yield* this.#guarded(this.#requests.end(this.#identity, committed));
    this.#isStarted = false;
  }

  #finish(type: 'transaction-committed' | 'transaction-aborted'): void {
    this.#partitions.clear();
    this.error = undefined;
    this.#state = 'ready';
    this.#session.emit({ type });
  }

  *#addPartitions(): Task {
    const unknown = (): PartitionQueue[] =>
      [...this.#partitions].flatMap(([queue, isAdded]) => (isAdded ? [] : queue));
    try {
      for (let queues; (queues = unknown()).length > 0 && !this.error;) {
        yield* this.#requests.addPartitions(this.#identity, queues);
        this.#isStarted = true;
        for (const queue of queues) this.#partitions.set(queue, true);
        this.changed.notify();
      }
    } catch (error) {
      this.spoil(expected(error));
    }
    this.#isAdding = false;
    this.changed.notify();
  }

  /** A refusal spoils the transaction. After a timeout the outcome is open, and the call may be repeated. */
  *#guarded<T>(request: Task<T>): Task<T> {
    try {
      return yield* request;
    } catch (error) {
      if (!hasCode(error, 'TIMED_OUT')) this.spoil(expected(error));
      throw error;
    }
  }

  #expect(action: string, ...states: State[]): void {
    if (this.#state === 'fenced') throw this.error;
    if (!states.includes(this.#state))
      throw new ClientError('ILLEGAL_STATE', `Cannot ${action}: ${STATE_WORDS[this.#state]}.`);
  }

  #expectUnspoilt(action: string, ...states: State[]): void {
    this.#expect(action, ...states);
    if (this.error)
      throw new ClientError(
        'TRANSACTION_ABORTABLE',
        `Cannot ${action}: the transaction must be aborted. ${this.error.message}`,
      );
  }
}
