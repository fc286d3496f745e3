import type { ResponseDraftOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { Metadata } from '../../../protocol/messages/metadata.ts';
import { ZERO_UUID } from '../../../protocol/schema/fields.ts';
import { NO_LEADER } from '../../../storage/metadata-records.ts';
import type { Broker } from '../../broker/broker.ts';
import type { MetadataImage, Topic } from '../../metadata/image.ts';
import { isInternalTopic } from '../../metadata/internal-topics.ts';
import { missingTopicError } from '../../metadata/topic-name.ts';
import { handler } from '../handler.ts';
import {
  CLUSTER_OPERATIONS,
  controllerForClients,
  describePartition,
  TOPIC_OPERATIONS,
} from './descriptions.ts';

type TopicEntry = ResponseDraftOf<typeof Metadata>['topics'][number];

export const metadata = handler(Metadata, function* (broker: Broker, request, { version }) {
  const image = broker.metadata;
  const asked = version === 0 && request.topics?.length === 0 ? null : request.topics;
  const ids = new Set(asked?.map(({ topicId }) => topicId).filter((id) => id !== ZERO_UUID));
  if (version < 12 && (ids.size > 0 || asked?.some(({ name }) => name === null)))
    throw new KafkaError(ErrorCode.INVALID_REQUEST);
  const mayCreate = request.allowAutoTopicCreation && broker.settings['auto.create.topics.enable'];

  const byId = (topicId: string): TopicEntry => {
    const topic = image.topicsById.get(topicId);
    return topic
      ? describe(image, topic, version)
      : { errorCode: ErrorCode.UNKNOWN_TOPIC_ID, name: null, topicId, partitions: [] };
  };
  const byName = (name: string): TopicEntry => {
    const topic = image.topics.get(name);
    if (topic) return describe(image, topic, version);
    const errorCode = missingTopicError(name);
    // The client is told that the topic is unknown, and finds it when it asks again.
    if (mayCreate && errorCode === ErrorCode.UNKNOWN_TOPIC_OR_PARTITION) broker.topicCreator.request(name);
    return { errorCode, name, isInternal: isInternalTopic(name), partitions: [] };
  };
  const names = asked ? new Set(asked.map(({ name }) => name ?? '')) : image.topics.keys();
  const topics = ids.size > 0 ? [...ids].map(byId) : [...names].map(byName);
  if (request.includeTopicAuthorizedOperations)
    for (const topic of topics) topic.topicAuthorizedOperations = TOPIC_OPERATIONS;

  return {
    brokers: image.liveBrokers().map(({ id, host, port, rack }) => ({ nodeId: id, host, port, rack })),
    clusterId: broker.environment.clusterId,
    controllerId: controllerForClients(broker),
    topics,
    ...(request.includeClusterAuthorizedOperations && { clusterAuthorizedOperations: CLUSTER_OPERATIONS }),
  };
});

function describe(image: MetadataImage, { id, name, partitions }: Topic, version: number): TopicEntry {
  return {
    name,
    topicId: id,
    isInternal: isInternalTopic(name),
    partitions: partitions.map((state, index) => {
      const partition = describePartition(image, state, index);
      if (partition.leaderId === NO_LEADER)
        return { ...partition, errorCode: ErrorCode.LEADER_NOT_AVAILABLE };
      if (version > 0 || partition.offlineReplicas.length === 0) return partition;
      // The oldest clients expect every replica to be among the brokers.
      const replicaNodes = partition.replicaNodes.filter(
        (replica) => !partition.offlineReplicas.includes(replica),
      );
      return { ...partition, replicaNodes, errorCode: ErrorCode.REPLICA_NOT_AVAILABLE };
    }),
  };
}
