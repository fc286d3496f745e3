import { defineApi } from '../schema/define.ts';
import { array, bytes, int32, string } from '../schema/fields.ts';
import { errorCode, optionalString, throttleTimeMs } from './common.ts';

export const SyncGroup = defineApi({
  name: 'SyncGroup',
  key: 14,
  versions: [0, 5],
  flexibleFrom: 4,
  request: {
    groupId: string,
    generationId: int32,
    memberId: string,
    groupInstanceId: optionalString.from(3),
    protocolType: optionalString.from(5),
    protocolName: optionalString.from(5),
    assignments: array({ memberId: string, assignment: bytes }),
  },
  response: {
    throttleTimeMs: throttleTimeMs.from(1),
    errorCode,
    protocolType: optionalString.from(5),
    protocolName: optionalString.from(5),
    assignment: bytes,
  },
  reject: (_request, errorCode) => ({ errorCode, assignment: Buffer.alloc(0) }),
});
