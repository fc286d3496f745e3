import { defineApi } from '../schema/define.ts';
import { array, int32, int64, string } from '../schema/fields.ts';
import { errorCode, errorMessage, optionalInt32, optionalInt64, throttleTimeMs } from './common.ts';

export const DescribeProducers = defineApi({
  name: 'DescribeProducers',
  key: 61,
  versions: [0, 0],
  flexibleFrom: 0,
  request: { topics: array({ name: string, partitionIndexes: array(int32) }) },
  response: {
    throttleTimeMs,
    topics: array({
      name: string,
      partitions: array({
        partitionIndex: int32,
        errorCode,
        errorMessage,
        activeProducers: array({
          producerId: int64,
          producerEpoch: int32,
          lastSequence: optionalInt32,
          lastTimestamp: optionalInt64,
          coordinatorEpoch: int32,
          currentTxnStartOffset: optionalInt64,
        }).default([]),
      }),
    }),
  },
  reject: ({ topics }, errorCode, errorMessage) => ({
    topics: topics.map(({ name, partitionIndexes }) => ({
      name,
      partitions: partitionIndexes.map((partitionIndex) => ({ partitionIndex, errorCode, errorMessage })),
    })),
  }),
});
