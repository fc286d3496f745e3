import { defineApi } from '../schema/define.ts';
import { array, int32, int64, string } from '../schema/fields.ts';
import { eachPartition, errorCode, throttleTimeMs } from './common.ts';

/** In place of an offset: everything that is committed. */
export const HIGH_WATERMARK = -1;

export const DeleteRecords = defineApi({
  name: 'DeleteRecords',
  key: 21,
  versions: [0, 2],
  flexibleFrom: 2,
  request: {
    topics: array({ name: string, partitions: array({ partitionIndex: int32, offset: int64 }) }),
    timeoutMs: int32,
  },
  response: {
    throttleTimeMs,
    topics: array({
      name: string,
      partitions: array({ partitionIndex: int32, lowWatermark: int64, errorCode }),
    }),
  },
  reject: ({ topics }, errorCode) => ({ topics: eachPartition(topics, { lowWatermark: -1, errorCode }) }),
});
