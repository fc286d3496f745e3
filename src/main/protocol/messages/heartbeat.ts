import { defineApi } from '../schema/define.ts';
import { int32, string } from '../schema/fields.ts';
import { errorCode, optionalString, throttleTimeMs } from './common.ts';

export const Heartbeat = defineApi({
  name: 'Heartbeat',
  key: 12,
  versions: [0, 4],
  flexibleFrom: 4,
  request: {
    groupId: string,
    generationId: int32,
    memberId: string,
    groupInstanceId: optionalString.from(3),
  },
  response: { throttleTimeMs: throttleTimeMs.from(1), errorCode },
  reject: (_request, errorCode) => ({ errorCode }),
});
