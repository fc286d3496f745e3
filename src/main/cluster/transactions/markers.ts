import { flatten, gather, type TopicPartition } from '../../../shared/topic-partition.ts';
import { ErrorCode } from '../../protocol/errors.ts';
import { WriteTxnMarkers } from '../../protocol/messages/write-txn-markers.ts';
import { all, sleep, type Task } from '../../runtime/task.ts';
import type { TransactionShard } from './shard.ts';
import type { Transaction } from './transaction.ts';

export const RETRY_MS = 100;

/** A partition that knows a later epoch of the producer can never take the marker, so it is no use trying. */
const FINAL_ANSWERS: readonly number[] = [ErrorCode.NONE, ErrorCode.INVALID_PRODUCER_EPOCH];

/** Ends once every partition has its marker or no longer exists, or the shard has resigned. */
export function* writeMarkers(shard: TransactionShard, transaction: Transaction): Task {
  const { metadata, process } = shard.host;
  const leaderOf = ({ topic, partition }: TopicPartition) => metadata.partition(topic, partition)?.leader;
  let unmarked = flatten(transaction.topics);
  while (shard.phase === 'active') {
    const attempts = [...Map.groupBy(unmarked, leaderOf)].flatMap(([leader, partitions]) =>
      leader === undefined ? [] : [send(shard, leader, transaction, partitions)],
    );
    unmarked = (yield* all(attempts)).flat();
    if (unmarked.length === 0) return;
    yield* sleep(process, RETRY_MS);
  }
}

/** Returns the partitions that still lack the marker. */
function* send(
  shard: TransactionShard,
  leader: number,
  { producerId, producerEpoch, state }: Transaction,
  partitions: TopicPartition[],
): Task<TopicPartition[]> {
  const marker = {
    producerId,
    producerEpoch,
    transactionResult: state === 'PrepareCommit',
    topics: gather(partitions).map(({ topic, partitions }) => ({
      name: topic,
      partitionIndexes: partitions,
    })),
    coordinatorEpoch: shard.coordinatorEpoch,
  };
  const response = yield* shard.peers.call(leader, WriteTxnMarkers, { markers: [marker] });
  const results = response?.markers[0]?.topics;
  if (!results) return partitions;
  return results.flatMap(({ name: topic, partitions }) =>
    partitions
      .filter(({ errorCode }) => !FINAL_ANSWERS.includes(errorCode))
      .map(({ partitionIndex }) => ({ topic, partition: partitionIndex })),
  );
}
