import { defineApi } from '../schema/define.ts';
import { array, int32, string } from '../schema/fields.ts';
import { errorCode, partitionErrors, throttleTimeMs } from './common.ts';

export const OffsetDelete = defineApi({
  name: 'OffsetDelete',
  key: 47,
  versions: [0, 0],
  request: { groupId: string, topics: array({ name: string, partitions: array({ partitionIndex: int32 }) }) },
  response: { errorCode, throttleTimeMs, topics: partitionErrors },
  reject: (_request, errorCode) => ({ errorCode, topics: [] }),
});
