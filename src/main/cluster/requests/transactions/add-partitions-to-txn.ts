import { flatten } from '../../../../shared/topic-partition.ts';
import { ErrorCode } from '../../../protocol/errors.ts';
import { AddPartitionsToTxn } from '../../../protocol/messages/add-partitions-to-txn.ts';
import type { Broker } from '../../broker/broker.ts';
import { isInternalTopic } from '../../metadata/internal-topics.ts';
import { handler } from '../handler.ts';
import { FIRST_VERSION_WITH_FENCED, withFencingFor } from './fencing.ts';

export const addPartitionsToTxn = handler(
  AddPartitionsToTxn,
  function* (broker: Broker, request, { version }) {
    const topics = request.v3AndBelowTopics;
    const answer = (errorCodeFor: (topic: string, partition: number) => number) => ({
      resultsByTopicV3AndBelow: topics.map(({ name, partitions }) => ({
        name,
        resultsByPartition: partitions.map((index) => ({
          partitionIndex: index,
          partitionErrorCode: errorCodeFor(name, index),
        })),
      })),
    });
    const refusalFor = (topic: string, partition: number): number | undefined => {
      if (isInternalTopic(topic)) return ErrorCode.TOPIC_AUTHORIZATION_FAILED;
      return broker.metadata.partition(topic, partition) ? undefined : ErrorCode.UNKNOWN_TOPIC_OR_PARTITION;
    };
    const partitions = flatten(topics.map(({ name, partitions }) => ({ topic: name, partitions })));
    // All are added, or none.
    if (partitions.some(({ topic, partition }) => refusalFor(topic, partition)))
      return answer((topic, partition) => refusalFor(topic, partition) ?? ErrorCode.OPERATION_NOT_ATTEMPTED);

    const producer = {
      transactionalId: request.v3AndBelowTransactionalId,
      producerId: request.v3AndBelowProducerId,
      producerEpoch: request.v3AndBelowProducerEpoch,
    };
    yield* withFencingFor(version >= FIRST_VERSION_WITH_FENCED, () =>
      broker.transactions.addPartitions(producer, partitions),
    );
    return answer(() => ErrorCode.NONE);
  },
);
