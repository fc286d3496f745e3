import { defineApi } from '../schema/define.ts';
import { array, bool, int32, string } from '../schema/fields.ts';
import { errorCode, errorMessage, throttleTimeMs } from './common.ts';

export const CreatePartitions = defineApi({
  name: 'CreatePartitions',
  key: 37,
  versions: [0, 3],
  flexibleFrom: 2,
  request: {
    topics: array({ name: string, count: int32, assignments: array({ brokerIds: array(int32) }).nullable() }),
    timeoutMs: int32,
    validateOnly: bool.default(false),
  },
  response: { throttleTimeMs, results: array({ name: string, errorCode, errorMessage }) },
  reject: ({ topics }, errorCode, errorMessage) => ({
    results: topics.map(({ name }) => ({ name, errorCode, errorMessage })),
  }),
});
