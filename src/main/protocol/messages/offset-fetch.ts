import { defineApi } from '../schema/define.ts';
import { array, bool, int32, int64, string } from '../schema/fields.ts';
import { errorCode, optionalInt32, optionalString, throttleTimeMs } from './common.ts';

const wanted = array({ name: string, partitionIndexes: array(int32) });
const offsets = array({
  name: string,
  partitions: array({
    partitionIndex: int32,
    committedOffset: int64,
    committedLeaderEpoch: optionalInt32.from(5),
    metadata: string.nullable().default(''),
    errorCode,
  }),
});

/** Asks about one group up to version 7, and about many from 8 (KIP-709). Null topics means all. */
export const OffsetFetch = defineApi({
  name: 'OffsetFetch',
  key: 9,
  versions: [1, 9],
  flexibleFrom: 6,
  request: {
    groupId: string.until(7),
    topics: wanted.until(7).nullable(2),
    groups: array({
      groupId: string,
      memberId: optionalString.from(9),
      memberEpoch: optionalInt32.from(9),
      topics: wanted.nullable(),
    }).from(8),
    requireStable: bool.from(7),
  },
  response: {
    throttleTimeMs: throttleTimeMs.from(3),
    topics: offsets.until(7),
    errorCode: errorCode.from(2).until(7),
    groups: array({ groupId: string, topics: offsets, errorCode }).from(8),
  },
  reject: ({ topics, groups }, errorCode) => ({
    errorCode,
    // Version 1 has no other place for the error.
    topics: topics?.map(({ name, partitionIndexes }) => ({
      name,
      partitions: partitionIndexes.map((partitionIndex) => ({
        partitionIndex,
        committedOffset: -1,
        errorCode,
      })),
    })),
    groups: groups.map(({ groupId }) => ({ groupId, topics: [], errorCode })),
  }),
});
