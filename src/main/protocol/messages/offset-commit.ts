import { defineApi } from '../schema/define.ts';
import { array, int32, int64, string } from '../schema/fields.ts';
import {
  eachPartition,
  optionalInt32,
  optionalInt64,
  optionalString,
  partitionErrors,
  throttleTimeMs,
} from './common.ts';

export const OffsetCommit = defineApi({
  name: 'OffsetCommit',
  key: 8,
  versions: [2, 9],
  flexibleFrom: 8,
  request: {
    groupId: string,
    generationIdOrMemberEpoch: optionalInt32,
    memberId: string.default(''),
    groupInstanceId: optionalString.from(7),
    retentionTimeMs: optionalInt64.until(4),
    topics: array({
      name: string,
      partitions: array({
        partitionIndex: int32,
        committedOffset: int64,
        committedLeaderEpoch: optionalInt32.from(6),
        committedMetadata: string.nullable().default(''),
      }),
    }),
  },
  response: { throttleTimeMs: throttleTimeMs.from(3), topics: partitionErrors },
  reject: ({ topics }, errorCode) => ({ topics: eachPartition(topics, { errorCode }) }),
});
