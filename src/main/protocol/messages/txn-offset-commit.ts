import { defineApi } from '../schema/define.ts';
import { array, int16, int32, int64, string } from '../schema/fields.ts';
import { eachPartition, optionalInt32, optionalString, partitionErrors, throttleTimeMs } from './common.ts';

export const TxnOffsetCommit = defineApi({
  name: 'TxnOffsetCommit',
  key: 28,
  versions: [0, 4],
  flexibleFrom: 3,
  request: {
    transactionalId: string,
    groupId: string,
    producerId: int64,
    producerEpoch: int16,
    generationIdOrMemberEpoch: optionalInt32.from(3),
    memberId: string.from(3),
    groupInstanceId: optionalString.from(3),
    topics: array({
      name: string,
      partitions: array({
        partitionIndex: int32,
        committedOffset: int64,
        committedLeaderEpoch: optionalInt32.from(2),
        committedMetadata: string.nullable().default(''),
      }),
    }),
  },
  response: { throttleTimeMs, topics: partitionErrors },
  reject: ({ topics }, errorCode) => ({ topics: eachPartition(topics, { errorCode }) }),
});
