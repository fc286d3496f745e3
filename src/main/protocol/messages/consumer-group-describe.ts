import { defineApi } from '../schema/define.ts';
import { array, bool, int8, int32, string, struct, uuid } from '../schema/fields.ts';
import { authorizedOperations, errorCode, errorMessage, optionalString, throttleTimeMs } from './common.ts';

const assignment = struct({
  topicPartitions: array({ topicId: uuid, topicName: string, partitions: array(int32) }),
});

export const ConsumerGroupDescribe = defineApi({
  name: 'ConsumerGroupDescribe',
  key: 69,
  versions: [0, 1],
  flexibleFrom: 0,
  request: { groupIds: array(string), includeAuthorizedOperations: bool.default(false) },
  response: {
    throttleTimeMs,
    groups: array({
      errorCode,
      errorMessage,
      groupId: string,
      groupState: string.default(''),
      groupEpoch: int32.default(0),
      assignmentEpoch: int32.default(0),
      assignorName: string.default(''),
      members: array({
        memberId: string,
        instanceId: optionalString,
        rackId: optionalString,
        memberEpoch: int32,
        clientId: string,
        clientHost: string,
        subscribedTopicNames: array(string),
        subscribedTopicRegex: optionalString,
        assignment,
        targetAssignment: assignment,
        memberType: int8.from(1).default(-1),
      }).default([]),
      authorizedOperations,
    }),
  },
  reject: ({ groupIds }, errorCode, errorMessage) => ({
    groups: groupIds.map((groupId) => ({ groupId, errorCode, errorMessage })),
  }),
});
