import type { ResponseDraftOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { DescribeTopicPartitions } from '../../../protocol/messages/describe-topic-partitions.ts';
import { NO_LEADER } from '../../../storage/metadata-records.ts';
import type { Broker } from '../../broker/broker.ts';
import { isInternalTopic } from '../../metadata/internal-topics.ts';
import { missingTopicError } from '../../metadata/topic-name.ts';
import { handler } from '../handler.ts';
import { describePartition, TOPIC_OPERATIONS } from './descriptions.ts';

/** KIP-966: topics in order of name, a page of partitions at a time. */
export const describeTopicPartitions = handler(
  DescribeTopicPartitions,
  function* ({ metadata, settings }: Broker, request) {
    const { topicName: firstTopic = '', partitionIndex: firstPartition = 0 } = request.cursor ?? {};
    const names = new Set(
      request.topics.length > 0 ? request.topics.map(({ name }) => name) : metadata.topics.keys(),
    );
    if (firstPartition < 0 || (request.cursor && request.topics.length > 0 && !names.has(firstTopic))) {
      throw new KafkaError(ErrorCode.INVALID_REQUEST);
    }

    const topics: ResponseDraftOf<typeof DescribeTopicPartitions>['topics'][number][] = [];
    let room = Math.max(
      1,
      Math.min(request.responsePartitionLimit, settings['max.request.partition.size.limit']),
    );
    for (const name of [...names].filter((other) => other >= firstTopic).sort()) {
      if (room === 0) return { topics, nextCursor: { topicName: name, partitionIndex: 0 } };
      const topic = metadata.topics.get(name);
      const common = { name, isInternal: isInternalTopic(name), topicAuthorizedOperations: TOPIC_OPERATIONS };
      if (!topic) {
        const errorCode = missingTopicError(name);
        topics.push({ ...common, errorCode, partitions: [] });
        continue;
      }
      const start = name === firstTopic ? firstPartition : 0;
      const partitions = topic.partitions.slice(start, start + room).map((state, index) => ({
        ...describePartition(metadata, state, start + index),
        eligibleLeaderReplicas: state.elr,
        lastKnownElr:
          state.isr.length === 0 && state.lastKnownLeader !== NO_LEADER ? [state.lastKnownLeader] : [],
      }));
      topics.push({ ...common, topicId: topic.id, partitions });
      if (start + room < topic.partitions.length)
        return { topics, nextCursor: { topicName: name, partitionIndex: start + room } };
      room -= partitions.length;
    }
    return { topics };
  },
);
