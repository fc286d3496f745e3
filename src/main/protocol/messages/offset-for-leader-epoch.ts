import { defineApi } from '../schema/define.ts';
import { array, int32, string } from '../schema/fields.ts';
import { errorCode, optionalInt32, optionalInt64, throttleTimeMs } from './common.ts';

export const OffsetForLeaderEpoch = defineApi({
  name: 'OffsetForLeaderEpoch',
  key: 23,
  versions: [2, 4],
  flexibleFrom: 4,
  request: {
    replicaId: int32.from(3).default(-2),
    topics: array({
      topic: string,
      partitions: array({ partition: int32, currentLeaderEpoch: optionalInt32, leaderEpoch: int32 }),
    }),
  },
  response: {
    throttleTimeMs,
    topics: array({
      topic: string,
      partitions: array({
        errorCode,
        partition: int32,
        leaderEpoch: optionalInt32,
        endOffset: optionalInt64,
      }),
    }),
  },
  reject: ({ topics }, errorCode) => ({
    topics: topics.map(({ topic, partitions }) => ({
      topic,
      partitions: partitions.map(({ partition }) => ({ partition, errorCode })),
    })),
  }),
});
