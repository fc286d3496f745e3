import { defineApi } from '../schema/define.ts';
import { array, bool, int32, string, struct, uuid, ZERO_UUID } from '../schema/fields.ts';
import { authorizedOperations, errorCode, optionalInt32, throttleTimeMs } from './common.ts';

const cursor = struct({ topicName: string, partitionIndex: int32 }).nullable().default(null);
/** Kafka's default is null, which its Java client cannot read. */
const eligibleReplicas = array(int32).nullable();

export const DescribeTopicPartitions = defineApi({
  name: 'DescribeTopicPartitions',
  key: 75,
  versions: [0, 0],
  flexibleFrom: 0,
  request: { topics: array({ name: string }), responsePartitionLimit: int32.default(2000), cursor },
  response: {
    throttleTimeMs,
    topics: array({
      errorCode,
      name: string.nullable(),
      topicId: uuid.default(ZERO_UUID),
      isInternal: bool.default(false),
      partitions: array({
        errorCode,
        partitionIndex: int32,
        leaderId: int32,
        leaderEpoch: optionalInt32,
        replicaNodes: array(int32),
        isrNodes: array(int32),
        eligibleLeaderReplicas: eligibleReplicas,
        lastKnownElr: eligibleReplicas,
        offlineReplicas: array(int32),
      }),
      topicAuthorizedOperations: authorizedOperations,
    }),
    nextCursor: cursor,
  },
  reject: ({ topics }, errorCode) => ({
    topics: topics.map(({ name }) => ({ name, errorCode, partitions: [] })),
  }),
});
