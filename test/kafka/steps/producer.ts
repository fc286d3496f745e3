import { ErrorCode } from '../../../src/main/protocol/errors.ts';
import { AddOffsetsToTxn } from '../../../src/main/protocol/messages/add-offsets-to-txn.ts';
import { AddPartitionsToTxn } from '../../../src/main/protocol/messages/add-partitions-to-txn.ts';
import { DescribeProducers } from '../../../src/main/protocol/messages/describe-producers.ts';
import { DescribeTransactions } from '../../../src/main/protocol/messages/describe-transactions.ts';
import { EndTxn } from '../../../src/main/protocol/messages/end-txn.ts';
import { InitProducerId } from '../../../src/main/protocol/messages/init-producer-id.ts';
import { TxnOffsetCommit } from '../../../src/main/protocol/messages/txn-offset-commit.ts';
import type { Stage } from '../support/stage.ts';
import { findCoordinator, isReady, TRANSACTION_KEY } from './coordinator.ts';
import { Group } from './group.ts';
import { batchOf, type RecordSpec } from './records.ts';
import { Topic } from './topic.ts';

export async function newProducerId(stage: Stage) {
  const request = { transactionalId: null, transactionTimeoutMs: -1 };
  const ask = () => stage.call(stage.liveBrokers[0], InitProducerId, request);
  return stage.until(ask, isReady);
}

/** Returns a function that sends one batch of a new idempotent producer. */
export async function idempotentProducer(stage: Stage, topic: Topic) {
  const { producerId } = await newProducerId(stage);
  return (baseSequence: number, records: RecordSpec[], { producerEpoch = 0, ...options } = {}) =>
    topic.produce(batchOf(records, { producerId, producerEpoch, baseSequence }), options);
}

/** One instance of a transactional producer. Fields given to a method replace those that it would send. */
export class TransactionalProducer {
  readonly transactionalId: string;
  producerId = -1;
  producerEpoch = -1;
  coordinator = -1;
  readonly #stage: Stage;
  readonly #sequences = new Map<string, number>();

  constructor(stage: Stage, name = 'payments') {
    this.#stage = stage;
    this.transactionalId = stage.name(name);
  }

  async locate(): Promise<this> {
    const probe = (broker: number) => this.describe({ broker });
    this.coordinator = await findCoordinator(this.#stage, TRANSACTION_KEY, this.transactionalId, probe);
    return this;
  }

  async initOnce(fields = {}) {
    const fresh = { producerId: -1, producerEpoch: -1, transactionTimeoutMs: 60_000 };
    const response = await this.#call(InitProducerId, { ...fresh, ...fields });
    if (response.errorCode !== ErrorCode.NONE) return response;
    this.producerId = response.producerId;
    this.producerEpoch = response.producerEpoch;
    this.#sequences.clear();
    return response;
  }

  /** Retries as a client does, while the coordinator is busy. */
  init(fields = {}) {
    return this.#stage.until(
      () => this.initOnce(fields),
      (response) => isReady(response) && response.errorCode !== ErrorCode.CONCURRENT_TRANSACTIONS,
    );
  }

  async add(topic: Topic, { partitions = [0], ...fields } = {}) {
    const { transactionalId, producerId, producerEpoch } = { ...this, ...fields };
    const response = await this.#call(AddPartitionsToTxn, {
      v3AndBelowTransactionalId: transactionalId,
      v3AndBelowProducerId: producerId,
      v3AndBelowProducerEpoch: producerEpoch,
      v3AndBelowTopics: [{ name: topic.name, partitions }],
      ...fields,
    });
    return { results: response.resultsByTopicV3AndBelow[0].resultsByPartition };
  }

  async produce(topic: Topic, records: RecordSpec[], options = {}) {
    const { transactionalId, producerId, producerEpoch } = this;
    const key = `${topic.name} ${options.partition ?? 0}`;
    const baseSequence = this.#sequences.get(key) ?? 0;
    const bytes = batchOf(records, { producerId, producerEpoch, baseSequence, transactional: true });
    const result = await topic.produce(bytes, { transactionalId, ...options });
    if (result.errorCode === ErrorCode.NONE) this.#sequences.set(key, baseSequence + records.length);
    return result;
  }

  /** Adds partition 0 to the transaction, and writes to it. */
  async write(topic: Topic, records: RecordSpec[]) {
    await this.add(topic);
    return this.produce(topic, records);
  }

  addOffsets({ groupId }: Group, fields = {}) {
    return this.#call(AddOffsetsToTxn, { groupId, ...fields });
  }

  async commitOffset(group: Group, topic: Topic, committedOffset: number, { partition = 0, ...fields } = {}) {
    const topics = [
      { name: topic.name, partitions: [{ partitionIndex: partition, committedOffset, ...fields }] },
    ];
    const request = { broker: group.coordinator, groupId: group.groupId, topics, ...fields };
    return (await this.#call(TxnOffsetCommit, request)).topics[0].partitions[0];
  }

  endOnce(committed: boolean, fields = {}) {
    return this.#call(EndTxn, { committed, ...fields });
  }

  /** Also waits until the markers are written. */
  async end(committed: boolean) {
    const response = await this.endOnce(committed);
    if (response.errorCode === ErrorCode.NONE)
      await this.untilState(committed ? 'CompleteCommit' : 'CompleteAbort');
    return response;
  }

  async describe({ broker = this.coordinator, transactionalId = this.transactionalId } = {}) {
    const request = { transactionalIds: [transactionalId] };
    return (await this.#stage.call(broker, DescribeTransactions, request)).transactionStates[0];
  }

  untilState(state: string) {
    return this.#stage.until(
      () => this.describe(),
      ({ transactionState }) => transactionState === state,
    );
  }

  #call(api, { broker = this.coordinator, ...fields }) {
    const { transactionalId, producerId, producerEpoch } = this;
    return this.#stage.call(broker, api, { transactionalId, producerId, producerEpoch, ...fields });
  }
}

export async function transactionalProducer(stage: Stage, name?: string, initFields = {}) {
  const producer = await new TransactionalProducer(stage, name).locate();
  await producer.init(initFields);
  return producer;
}

export async function producersOf(stage: Stage, topic: Topic, { broker = topic.leader, partition = 0 } = {}) {
  const topics = [{ name: topic.name, partitionIndexes: [partition] }];
  const [result] = (await stage.call(broker, DescribeProducers, { topics })).topics[0].partitions;
  // The coordinator's epoch counts the elections that its partition happens to have had.
  const activeProducers = result.activeProducers
    .toSorted((a, b) => a.lastSequence - b.lastSequence)
    .map((producer) => ({ ...producer, coordinatorEpoch: Math.min(0, producer.coordinatorEpoch) }));
  return { ...result, activeProducers };
}
