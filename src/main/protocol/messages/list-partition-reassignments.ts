import { defineApi } from '../schema/define.ts';
import { array, int32, string } from '../schema/fields.ts';
import { errorCode, errorMessage, throttleTimeMs } from './common.ts';

export const ListPartitionReassignments = defineApi({
  name: 'ListPartitionReassignments',
  key: 46,
  versions: [0, 0],
  flexibleFrom: 0,
  request: {
    timeoutMs: int32.default(60_000),
    topics: array({ name: string, partitionIndexes: array(int32) })
      .nullable()
      .default(null),
  },
  response: {
    throttleTimeMs,
    errorCode,
    errorMessage,
    topics: array({
      name: string,
      partitions: array({
        partitionIndex: int32,
        replicas: array(int32),
        addingReplicas: array(int32),
        removingReplicas: array(int32),
      }),
    }),
  },
  reject: (_request, errorCode, errorMessage) => ({ errorCode, errorMessage, topics: [] }),
});
