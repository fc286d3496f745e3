import { defineApi } from '../schema/define.ts';
import { array, int32, string, struct, uuid } from '../schema/fields.ts';
import { errorCode, errorMessage, optionalInt32, optionalString, throttleTimeMs } from './common.ts';

const topicPartitions = array({ topicId: uuid, partitions: array(int32) });

/** The group protocol of KIP-848. A null says that nothing has changed since the last heartbeat. */
export const ConsumerGroupHeartbeat = defineApi({
  name: 'ConsumerGroupHeartbeat',
  key: 68,
  versions: [0, 1],
  flexibleFrom: 0,
  request: {
    groupId: string,
    memberId: string,
    memberEpoch: int32,
    instanceId: optionalString,
    rackId: optionalString,
    rebalanceTimeoutMs: optionalInt32,
    subscribedTopicNames: array(string).nullable().default(null),
    subscribedTopicRegex: optionalString.from(1),
    serverAssignor: optionalString,
    topicPartitions: topicPartitions.nullable().default(null),
  },
  response: {
    throttleTimeMs,
    errorCode,
    errorMessage,
    memberId: optionalString,
    memberEpoch: int32.default(0),
    heartbeatIntervalMs: int32.default(0),
    assignment: struct({ topicPartitions }).nullable().default(null),
  },
  reject: (_request, errorCode, errorMessage) => ({ errorCode, errorMessage }),
});
