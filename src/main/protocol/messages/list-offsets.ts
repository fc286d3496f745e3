import { defineApi } from '../schema/define.ts';
import { array, int8, int32, int64, string } from '../schema/fields.ts';
import { eachPartition, errorCode, optionalInt32, optionalInt64, throttleTimeMs } from './common.ts';

export const ListOffsets = defineApi({
  name: 'ListOffsets',
  key: 2,
  versions: [1, 9],
  flexibleFrom: 6,
  request: {
    replicaId: optionalInt32,
    isolationLevel: int8.from(2),
    topics: array({
      name: string,
      partitions: array({
        partitionIndex: int32,
        currentLeaderEpoch: optionalInt32.from(4),
        timestamp: int64,
      }),
    }),
  },
  response: {
    throttleTimeMs: throttleTimeMs.from(2),
    topics: array({
      name: string,
      partitions: array({
        partitionIndex: int32,
        errorCode,
        timestamp: optionalInt64,
        offset: optionalInt64,
        leaderEpoch: optionalInt32.from(4),
      }),
    }),
  },
  reject: ({ topics }, errorCode) => ({ topics: eachPartition(topics, { errorCode }) }),
});
