import { defineApi } from '../schema/define.ts';
import { array, string } from '../schema/fields.ts';
import { errorCode, optionalString, throttleTimeMs } from './common.ts';

export const LeaveGroup = defineApi({
  name: 'LeaveGroup',
  key: 13,
  versions: [0, 5],
  flexibleFrom: 4,
  request: {
    groupId: string,
    memberId: string.until(2),
    members: array({
      memberId: string,
      groupInstanceId: optionalString,
      reason: optionalString.from(5),
    }).from(3),
  },
  response: {
    throttleTimeMs: throttleTimeMs.from(1),
    errorCode,
    members: array({ memberId: string, groupInstanceId: optionalString, errorCode }).from(3),
  },
  reject: (_request, errorCode) => ({ errorCode }),
});
