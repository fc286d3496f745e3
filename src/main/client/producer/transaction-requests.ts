import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import type { Api, RequestDraftOf, ResponseOf } from '../../protocol/api.ts';
import { ErrorCode } from '../../protocol/errors.ts';
import { AddOffsetsToTxn } from '../../protocol/messages/add-offsets-to-txn.ts';
import { AddPartitionsToTxn } from '../../protocol/messages/add-partitions-to-txn.ts';
import { EndTxn } from '../../protocol/messages/end-txn.ts';
import { InitProducerId } from '../../protocol/messages/init-producer-id.ts';
import { TxnOffsetCommit } from '../../protocol/messages/txn-offset-commit.ts';
import type { Task } from '../../runtime/task.ts';
import type { GroupMetadata } from '../consumer/record.ts';
import { check, ClientError, hasCode } from '../errors.ts';
import { checkPartitions } from '../network/answers.ts';
import { Coordinator } from '../network/coordinator.ts';
import { commitFields } from '../network/group-offsets.ts';
import type { Session } from '../network/session.ts';
import { byTopic, type PartitionOffset, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { ProducerIdentity } from './batch.ts';

/** What a transactional producer asks of its coordinator. Each call retries by itself. */
export class TransactionRequests {
  readonly #session: Session<ProducerSettings>;
  readonly #transactionalId: string;
  readonly #coordinator: Coordinator;
  readonly #groupCoordinators = new Map<string, Coordinator>();

  constructor(session: Session<ProducerSettings>) {
    this.#session = session;
    this.#transactionalId = session.settings['transactional.id'];
    this.#coordinator = new Coordinator(session, 'transaction', this.#transactionalId);
  }

  /** Naming the present identity asks for its next epoch, and fails if another producer took over (KIP-360). */
  initProducerId(present: ProducerIdentity): Task<ProducerIdentity> {
    const request = {
      ...this.#named(present),
      transactionTimeoutMs: this.#session.settings['transaction.timeout.ms'],
    };
    return this.#call(InitProducerId, request, (response) => {
      check(response, 'Getting a producer id');
      return { producerId: response.producerId, producerEpoch: response.producerEpoch };
    });
  }

  /** No call waits on it: the batches behind it have their delivery timeout. */
  addPartitions(identity: ProducerIdentity, partitions: readonly TopicPartition[]): Task {
    const request = {
      v3AndBelowTransactionalId: this.#transactionalId,
      v3AndBelowProducerId: identity.producerId,
      v3AndBelowProducerEpoch: identity.producerEpoch,
      v3AndBelowTopics: byTopic(partitions, ({ partition }) => partition),
    };
    const read = ({ resultsByTopicV3AndBelow: topics }: ResponseOf<typeof AddPartitionsToTxn>): void => {
      for (const { name, resultsByPartition } of topics)
        for (const { partitionErrorCode: errorCode } of resultsByPartition)
          if (errorCode !== ErrorCode.OPERATION_NOT_ATTEMPTED)
            check({ errorCode }, `Adding ${name} to the transaction`);
    };
    return this.#call(AddPartitionsToTxn, request, read, this.#coordinator, Infinity);
  }

  *commitOffsets(
    identity: ProducerIdentity,
    offsets: readonly PartitionOffset[],
    group: GroupMetadata,
  ): Task {
    const { groupId } = group;
    yield* this.#call(AddOffsetsToTxn, { ...this.#named(identity), groupId }, (response) =>
      check(response, 'Adding offsets to the transaction'),
    );
    const coordinator =
      this.#groupCoordinators.get(groupId) ?? new Coordinator(this.#session, 'group', groupId);
    this.#groupCoordinators.set(groupId, coordinator);
    const request = { ...this.#named(identity), ...commitFields(group, offsets) };
    yield* this.#call(
      TxnOffsetCommit,
      request,
      ({ topics }) => checkPartitions(topics, 'Committing the offset of'),
      coordinator,
    );
  }

  end(identity: ProducerIdentity, committed: boolean): Task {
    return this.#call(EndTxn, { ...this.#named(identity), committed }, (response) => {
      // The request that was to open the transaction never arrived, so there is nothing to abort.
      if (committed || response.errorCode !== ErrorCode.INVALID_TXN_STATE)
        check(response, 'Ending the transaction');
    });
  }

  #named(identity: ProducerIdentity): ProducerIdentity & { transactionalId: string } {
    return { transactionalId: this.#transactionalId, ...identity };
  }

  *#call<A extends Api, T>(
    api: A,
    request: RequestDraftOf<A>,
    read: (response: ResponseOf<A>) => T,
    coordinator = this.#coordinator,
    timeoutMs = this.#session.settings['max.block.ms'],
  ): Task<T> {
    try {
      return yield* this.#session.retrying(api.name, timeoutMs, () => coordinator.call(api, request, read));
    } catch (error) {
      if (!hasCode(error, 'PRODUCER_FENCED', 'INVALID_PRODUCER_EPOCH')) throw error;
      throw new ClientError(
        'PRODUCER_FENCED',
        `A newer producer has the transactional id ${this.#transactionalId}, or the transaction timed out.`,
      );
    }
  }
}
