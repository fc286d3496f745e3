import { errorName } from '../../src/main/protocol/errors.ts';
import { AddOffsetsToTxn } from '../../src/main/protocol/messages/add-offsets-to-txn.ts';
import { AddPartitionsToTxn } from '../../src/main/protocol/messages/add-partitions-to-txn.ts';
import { DescribeTransactions } from '../../src/main/protocol/messages/describe-transactions.ts';
import { EndTxn } from '../../src/main/protocol/messages/end-txn.ts';
import { InitProducerId } from '../../src/main/protocol/messages/init-producer-id.ts';
import { Produce } from '../../src/main/protocol/messages/produce.ts';
import { TxnOffsetCommit } from '../../src/main/protocol/messages/txn-offset-commit.ts';
import { isControl } from '../../src/main/protocol/records/batch.ts';
import { readMarker } from '../../src/main/protocol/records/marker.ts';
import { errorOf, TRANSACTIONS, type Lab } from '../groups/support.ts';
import { produceRequest } from '../support/raw-produce.ts';

/** What the leader of a partition of `t` has: `data`, `commit` or `abort` for each batch. */
export function logOf(lab: Lab, partition = 0) {
  return lab.batchesOnDisk(lab.partition('t', partition).leader, 't', partition).map((batch) => {
    if (!isControl(batch)) return 'data';
    return readMarker(batch).committed ? 'commit' : 'abort';
  });
}

/** A transactional producer that takes one request at a time, and returns the name of each one's error. */
export class RawProducer {
  producerId = -1;
  producerEpoch = -1;
  readonly transactionalId: string;
  readonly #lab: Lab;
  readonly #sequences = new Map<number, number>();

  constructor(lab: Lab, transactionalId = 'x') {
    this.#lab = lab;
    this.transactionalId = transactionalId;
  }

  init(fields = {}, version?: number) {
    const request = { transactionalId: this.transactionalId, transactionTimeoutMs: 60_000, ...fields };
    const response = this.#ask(InitProducerId, request, version);
    if (response.errorCode === 0) {
      this.producerId = response.producerId;
      this.producerEpoch = response.producerEpoch;
      this.#sequences.clear();
    }
    return errorOf(response);
  }

  add(partitions = [0], { name = 't', version = undefined } = {}) {
    const request = {
      v3AndBelowTransactionalId: this.transactionalId,
      v3AndBelowProducerId: this.producerId,
      v3AndBelowProducerEpoch: this.producerEpoch,
      v3AndBelowTopics: [{ name, partitions }],
    };
    const [{ resultsByPartition }] = this.#ask(AddPartitionsToTxn, request, version).resultsByTopicV3AndBelow;
    return [
      ...new Set(resultsByPartition.map(({ partitionErrorCode }) => errorName(partitionErrorCode))),
    ].join();
  }

  send(partition = 0, version?: number) {
    const baseSequence = this.#sequences.get(partition) ?? 0;
    const batch = { ...this, transactional: true, baseSequence };
    const request = {
      ...produceRequest(this.#lab, 'v', { partition, batch }),
      transactionalId: this.transactionalId,
    };
    const { responses } = this.#lab.request(
      this.#lab.partition('t', partition).leader,
      Produce,
      request,
      version,
    );
    const [result] = responses[0].partitionResponses;
    if (result.errorCode === 0) this.#sequences.set(partition, baseSequence + 1);
    return errorOf(result);
  }

  /** Opens a transaction with one record in each partition. */
  write(partitions = [0]) {
    return (
      [this.add(partitions), ...partitions.map((partition) => this.send(partition))].find(
        (error) => error !== 'NONE',
      ) ?? 'NONE'
    );
  }

  addGroup() {
    return errorOf(this.#ask(AddOffsetsToTxn, { ...this, groupId: 'g' }));
  }

  commitOffset(committedOffset: number, fields = {}, version?: number) {
    const topics = [{ name: 't', partitions: [{ partitionIndex: 0, committedOffset }] }];
    return errorOf(
      this.#lab.ask(TxnOffsetCommit, { ...this, groupId: 'g', topics, ...fields }, version).topics[0]
        .partitions[0],
    );
  }

  end(committed: boolean, version?: number) {
    return errorOf(this.#ask(EndTxn, { ...this, committed }, version));
  }

  /** Ends the transaction, and gives its markers time. */
  finish(committed: boolean) {
    const error = this.end(committed);
    this.#lab.advance(50);
    return error;
  }

  describe() {
    return this.#ask(DescribeTransactions, { transactionalIds: [this.transactionalId] }).transactionStates[0];
  }

  #ask(api, request, version?: number) {
    return this.#lab.request(this.#lab.coordinator(TRANSACTIONS), api, request, version);
  }
}

export function started(lab: Lab, transactionalId?: string, fields = {}) {
  const producer = new RawProducer(lab, transactionalId);
  const error = producer.init(fields);
  if (error !== 'NONE') throw new Error(error);
  return producer;
}
