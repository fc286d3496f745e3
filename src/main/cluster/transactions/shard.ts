import type { TransactionCause } from '../../../shared/events/coordinator.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { sleep, start, type Task } from '../../runtime/task.ts';
import type { Announcer } from '../coordination/announcements.ts';
import type { Entry } from '../coordination/entry.ts';
import type { CoordinatorHost, LedPartition } from '../coordination/host.ts';
import { Shard } from '../coordination/shard.ts';
import { transactionEvent } from './events.ts';
import { RETRY_MS, writeMarkers } from './markers.ts';
import type { Peers } from './peers.ts';
import {
  isEnding,
  isOverdue,
  TRANSACTION_RECORDS,
  type Transaction,
  type TransactionRecord,
} from './transaction.ts';
import { complete, fence } from './transitions.ts';

/** The transactional ids of one partition of __transaction_state. Each has at most one write in flight. */
export class TransactionShard extends Shard<TransactionRecord> {
  readonly peers: Peers;
  readonly committed = new Map<string, Transaction>();
  readonly #latest = new Map<string, Transaction>();

  constructor(host: CoordinatorHost, log: LedPartition, announcer: Announcer, peers: Peers) {
    super(host, log, announcer, TRANSACTION_RECORDS);
    this.peers = peers;
  }

  /** The state to take a step from. Throws KafkaError while the last step is not yet committed. */
  settledState(transactionalId: string): Transaction | undefined {
    if (!this.#isSettled(transactionalId)) throw new KafkaError(ErrorCode.CONCURRENT_TRANSACTIONS);
    return this.committed.get(transactionalId);
  }

  *moveTo(transactionalId: string, transaction: Transaction, cause: TransactionCause): Task {
    if (transaction === this.committed.get(transactionalId)) return;
    this.write([{ transactionalId, transaction, cause }]);
    yield* this.onceCommitted(undefined, transaction.timeoutMs);
  }

  abortTimedOut(): void {
    const { process, environment } = this.host;
    const nowMs = process.wallMs();
    const late = this.#settledWhere((each) =>
      isOverdue(each, environment.cutoffMs(each.timeoutMs) + each.timeoutMs),
    );
    this.tryWriteInParts(
      late.map(([transactionalId, each]) => ({
        transactionalId,
        transaction: fence(each, nowMs, true),
        cause: 'timeout',
      })),
    );
  }

  forgetIdle(): void {
    const cutoffMs = this.host.environment.cutoffMs(this.host.settings['transactional.id.expiration.ms']);
    const idle = this.#settledWhere(
      (each) => each.state !== 'Ongoing' && !isEnding(each) && each.updateTimeMs <= cutoffMs,
    );
    this.tryWriteInParts(idle.map(([transactionalId]) => ({ transactionalId, transaction: null })));
  }

  protected applyAppended({ records }: Entry<TransactionRecord>): void {
    for (const record of records) apply(this.#latest, record);
  }

  protected applyCommitted({ records }: Entry<TransactionRecord>, isNews: boolean): void {
    for (const record of records) {
      const { transactionalId, transaction } = record;
      const previous = this.committed.get(transactionalId);
      apply(this.committed, record);
      if (!transaction) continue;
      if (isNews) this.announce(transactionEvent(record, transaction, previous));
      // A decision that was loaded may already have its completion behind it in the log.
      if (this.phase === 'active' && isEnding(transaction) && this.#isSettled(transactionalId))
        start(this.#finish(transactionalId, transaction));
    }
  }

  /** The last coordinator may have died between a decision and its markers. */
  protected onLoaded(): void {
    for (const [transactionalId, each] of this.#settledWhere(isEnding))
      start(this.#finish(transactionalId, each));
  }

  *#finish(transactionalId: string, decided: Transaction): Task {
    const { process } = this.host;
    yield* writeMarkers(this, decided);
    while (this.phase === 'active') {
      const transaction = complete(decided, process.wallMs());
      const errorCode = this.tryWrite([{ transactionalId, transaction, cause: 'markers-written' }]);
      if (errorCode === ErrorCode.NONE) return;
      yield* sleep(process, RETRY_MS);
    }
  }

  #isSettled(transactionalId: string): boolean {
    return this.#latest.get(transactionalId) === this.committed.get(transactionalId);
  }

  #settledWhere(test: (transaction: Transaction) => boolean): [string, Transaction][] {
    return [...this.committed].filter(([id, transaction]) => test(transaction) && this.#isSettled(id));
  }
}

function apply(
  transactions: Map<string, Transaction>,
  { transactionalId, transaction }: TransactionRecord,
): void {
  if (transaction) transactions.set(transactionalId, transaction);
  else transactions.delete(transactionalId);
}
