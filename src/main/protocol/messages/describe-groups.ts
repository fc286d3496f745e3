import { defineApi } from '../schema/define.ts';
import { array, bool, bytes, string } from '../schema/fields.ts';
import { authorizedOperations, errorCode, errorMessage, optionalString, throttleTimeMs } from './common.ts';

export const DescribeGroups = defineApi({
  name: 'DescribeGroups',
  key: 15,
  versions: [0, 6],
  flexibleFrom: 5,
  request: { groups: array(string), includeAuthorizedOperations: bool.from(3) },
  response: {
    throttleTimeMs: throttleTimeMs.from(1),
    groups: array({
      errorCode,
      errorMessage: errorMessage.from(6),
      groupId: string,
      groupState: string,
      protocolType: string,
      protocolData: string,
      members: array({
        memberId: string,
        groupInstanceId: optionalString.from(4),
        clientId: string,
        clientHost: string,
        memberMetadata: bytes,
        memberAssignment: bytes,
      }),
      authorizedOperations: authorizedOperations.from(3),
    }),
  },
  reject: ({ groups }, errorCode, errorMessage) => ({
    groups: groups.map((groupId) => ({
      errorCode,
      errorMessage,
      groupId,
      groupState: '',
      protocolType: '',
      protocolData: '',
      members: [],
    })),
  }),
});
