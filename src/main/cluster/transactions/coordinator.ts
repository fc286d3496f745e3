import type { TopicPartition } from '../../../shared/topic-partition.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { Task } from '../../runtime/task.ts';
import type { Announcer } from '../coordination/announcements.ts';
import type { CoordinatorHost, LedPartition } from '../coordination/host.ts';
import { coordinatorFor } from '../coordination/placement.ts';
import type { Producer } from '../coordination/entry.ts';
import { ShardedCoordinator } from '../coordination/sharded-coordinator.ts';
import { TRANSACTIONS_TOPIC } from '../metadata/internal-topics.ts';
import { Peers } from './peers.ts';
import { TransactionShard } from './shard.ts';
import type { Transaction, TransactionalProducer } from './transaction.ts';
import { addPartitions, end, initialize, needsProducerId, ownedBy } from './transitions.ts';
import { asProduceError, VerifyTransaction, type TransactionalWrite } from './verification.ts';

export class TransactionCoordinator extends ShardedCoordinator<TransactionShard> {
  readonly #peers: Peers;

  constructor(host: CoordinatorHost) {
    super(host, TRANSACTIONS_TOPIC);
    this.#peers = new Peers(host);
  }

  override shardFor(transactionalId: string): TransactionShard {
    if (transactionalId === '') throw new KafkaError(ErrorCode.INVALID_REQUEST);
    return super.shardFor(transactionalId);
  }

  *newProducerId(): Task<number> {
    const producerId = yield* this.host.nextProducerId();
    // Producers retry this error, and some take a timeout as fatal.
    if (producerId === undefined) throw new KafkaError(ErrorCode.COORDINATOR_LOAD_IN_PROGRESS);
    return producerId;
  }

  /** Gives the id to the caller in a new epoch, which fences whoever had it. */
  *initProducer(transactionalId: string, timeoutMs: number, expected: Producer | undefined): Task<Producer> {
    const known = this.shardFor(transactionalId).settledState(transactionalId);
    const spareProducerId = needsProducerId(known) ? yield* this.newProducerId() : undefined;
    // Anything may have happened during that wait.
    const shard = this.shardFor(transactionalId);
    const request = { timeoutMs, expected, spareProducerId, nowMs: this.host.process.wallMs() };
    const next = initialize(shard.settledState(transactionalId), request);
    const fences = next.state === 'PrepareAbort';
    yield* shard.moveTo(transactionalId, next, fences ? 'fenced' : 'producer');
    if (fences) throw new KafkaError(ErrorCode.CONCURRENT_TRANSACTIONS);
    return { producerId: next.producerId, producerEpoch: next.producerEpoch };
  }

  addPartitions(producer: TransactionalProducer, partitions: readonly TopicPartition[]): Task {
    return this.#stepFor(producer, (current, nowMs) => addPartitions(current, partitions, nowMs));
  }

  /** Ends once the decision is committed. From then on it stands, and the markers follow. */
  endTransaction(producer: TransactionalProducer, committed: boolean): Task {
    return this.#stepFor(producer, (current, nowMs) => end(current, committed, nowMs));
  }

  /**
   * For a partition's leader, before a transaction's first write there: a write that the coordinator does not
   * know of would never get its marker (KIP-890). Returns the error code for Produce.
   */
  *verify(write: TransactionalWrite): Task<number> {
    if (!this.host.settings['transaction.partition.verification.enable']) return ErrorCode.NONE;
    const coordinator = coordinatorFor(this.host.metadata, TRANSACTIONS_TOPIC, write.transactionalId);
    const response = coordinator && (yield* this.#peers.call(coordinator.id, VerifyTransaction, write));
    return asProduceError(response?.errorCode ?? ErrorCode.COORDINATOR_NOT_AVAILABLE);
  }

  protected createShard(log: LedPartition, announcer: Announcer): TransactionShard {
    return new TransactionShard(this.host, log, announcer, this.#peers);
  }

  protected startChores(): void {
    const { host } = this;
    host.process.every(
      () => host.settings['transaction.abort.timed.out.transaction.cleanup.interval.ms'],
      () => this.activeShards().forEach((shard) => shard.abortTimedOut()),
    );
    host.process.every(
      () => host.settings['transaction.remove.expired.transaction.cleanup.interval.ms'],
      () => this.activeShards().forEach((shard) => shard.forgetIdle()),
    );
  }

  #stepFor(
    producer: TransactionalProducer,
    step: (current: Transaction, nowMs: number) => Transaction,
  ): Task {
    const { transactionalId } = producer;
    const shard = this.shardFor(transactionalId);
    const current = ownedBy(shard.settledState(transactionalId), producer);
    return shard.moveTo(transactionalId, step(current, this.host.process.wallMs()), 'producer');
  }
}
