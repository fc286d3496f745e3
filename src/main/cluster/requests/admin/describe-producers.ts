import { DescribeProducers } from '../../../protocol/messages/describe-producers.ts';
import type { Broker } from '../../broker/broker.ts';
import { attempt, handler, unknownTopic } from '../handler.ts';

/** What a partition remembers of its producers, for finding a transaction that hangs (KIP-664). */
export const describeProducers = handler(
  DescribeProducers,
  function* ({ replicas, metadata }: Broker, { topics }) {
    const producersOf = (topic: string, partition: number) => {
      if (!metadata.topics.has(topic)) throw unknownTopic();
      return [...replicas.replicaOf(topic, partition).log.producers].map((producer) => ({
        producerId: producer.producerId,
        producerEpoch: producer.producerEpoch,
        lastSequence: producer.batches.at(-1)?.lastSequence,
        lastTimestamp: producer.lastTimestampMs,
        coordinatorEpoch: producer.coordinatorEpoch,
        currentTxnStartOffset: producer.transactionStartOffset,
      }));
    };
    return {
      topics: [...Map.groupBy(topics, ({ name }) => name)].map(([name, asked]) => ({
        name,
        partitions: [...new Set(asked.flatMap(({ partitionIndexes }) => partitionIndexes))].map(
          (partitionIndex) => ({
            partitionIndex,
            ...attempt(() => ({ activeProducers: producersOf(name, partitionIndex) })),
          }),
        ),
      })),
    };
  },
);
