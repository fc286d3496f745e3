import { defineApi } from '../schema/define.ts';
import { array, bool, int8, int16, int32, int64, string } from '../schema/fields.ts';
import { partitionErrors } from './common.ts';

export const WriteTxnMarkers = defineApi({
  name: 'WriteTxnMarkers',
  key: 27,
  versions: [1, 2],
  flexibleFrom: 1,
  request: {
    markers: array({
      producerId: int64,
      producerEpoch: int16,
      transactionResult: bool,
      topics: array({ name: string, partitionIndexes: array(int32) }),
      coordinatorEpoch: int32,
      transactionVersion: int8.from(2),
    }),
  },
  response: { markers: array({ producerId: int64, topics: partitionErrors }) },
  reject: ({ markers }, errorCode) => ({
    markers: markers.map(({ producerId, topics }) => ({
      producerId,
      topics: topics.map(({ name, partitionIndexes }) => ({
        name,
        partitions: partitionIndexes.map((partitionIndex) => ({ partitionIndex, errorCode })),
      })),
    })),
  }),
});
