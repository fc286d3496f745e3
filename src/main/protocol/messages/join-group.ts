import { defineApi } from '../schema/define.ts';
import { array, bool, bytes, int32, string } from '../schema/fields.ts';
import { errorCode, optionalInt32, optionalString, throttleTimeMs } from './common.ts';

export const JoinGroup = defineApi({
  name: 'JoinGroup',
  key: 11,
  versions: [0, 9],
  flexibleFrom: 6,
  request: {
    groupId: string,
    sessionTimeoutMs: int32,
    rebalanceTimeoutMs: optionalInt32.from(1),
    memberId: string,
    groupInstanceId: optionalString.from(5),
    protocolType: string,
    protocols: array({ name: string, metadata: bytes }),
    reason: optionalString.from(8),
  },
  response: {
    throttleTimeMs: throttleTimeMs.from(2),
    errorCode,
    generationId: optionalInt32,
    protocolType: optionalString.from(7),
    protocolName: string.nullable(7),
    leader: string,
    skipAssignment: bool.from(9),
    memberId: string,
    members: array({ memberId: string, groupInstanceId: optionalString.from(5), metadata: bytes }),
  },
  reject: (_request, errorCode) => ({ errorCode, protocolName: null, leader: '', memberId: '', members: [] }),
});
