import { defineApi } from '../schema/define.ts';
import { array, bool, int32, string, uuid } from '../schema/fields.ts';
import { authorizedOperations, errorCode, optionalInt32, optionalString, throttleTimeMs } from './common.ts';

/** Null asks for every topic, and so does an empty list in version 0. */
export const Metadata = defineApi({
  name: 'Metadata',
  key: 3,
  versions: [0, 13],
  flexibleFrom: 9,
  request: {
    topics: array({ topicId: uuid.from(10), name: string.nullable(10) }).nullable(1),
    allowAutoTopicCreation: bool.from(4).default(true),
    includeClusterAuthorizedOperations: bool.from(8).until(10),
    includeTopicAuthorizedOperations: bool.from(8),
  },
  response: {
    throttleTimeMs: throttleTimeMs.from(3),
    brokers: array({ nodeId: int32, host: string, port: int32, rack: optionalString.from(1) }),
    clusterId: optionalString.from(2),
    controllerId: optionalInt32.from(1),
    topics: array({
      errorCode,
      name: string.nullable(12),
      topicId: uuid.from(10),
      isInternal: bool.from(1),
      partitions: array({
        errorCode,
        partitionIndex: int32,
        leaderId: int32,
        leaderEpoch: optionalInt32.from(7),
        replicaNodes: array(int32),
        isrNodes: array(int32),
        offlineReplicas: array(int32).from(5),
      }),
      topicAuthorizedOperations: authorizedOperations.from(8),
    }),
    clusterAuthorizedOperations: authorizedOperations.from(8).until(10),
    errorCode: errorCode.from(13),
  },
  reject: ({ topics }, errorCode) => ({
    errorCode,
    brokers: [],
    topics: (topics ?? []).map(({ name, topicId }) => ({
      errorCode,
      name: name ?? '',
      topicId,
      partitions: [],
    })),
  }),
});
