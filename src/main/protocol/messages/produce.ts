import { defineApi } from '../schema/define.ts';
import { array, int16, int32, int64, records, string, struct } from '../schema/fields.ts';
import {
  errorCode,
  errorMessage,
  leaderIdAndEpoch,
  nodeEndpoints,
  optionalInt64,
  optionalString,
  throttleTimeMs,
} from './common.ts';

/** `acks=all`, as it travels. */
export const ACKS_ALL = -1;

export const Produce = defineApi({
  name: 'Produce',
  key: 0,
  versions: [3, 11],
  flexibleFrom: 9,
  // librdkafka before 2.11.1 compresses nothing unless version 0 is advertised.
  advertisedMinVersion: 0,
  request: {
    transactionalId: optionalString,
    acks: int16,
    timeoutMs: int32,
    topicData: array({ name: string, partitionData: array({ index: int32, records }) }),
  },
  response: {
    responses: array({
      name: string,
      partitionResponses: array({
        index: int32,
        errorCode,
        baseOffset: int64,
        logAppendTimeMs: optionalInt64,
        logStartOffset: optionalInt64.from(5),
        recordErrors: array({ batchIndex: int32, batchIndexErrorMessage: optionalString }).from(8),
        errorMessage: errorMessage.from(8),
        currentLeader: struct(leaderIdAndEpoch).from(10).tagged(0),
      }),
    }),
    throttleTimeMs,
    nodeEndpoints: nodeEndpoints.from(10).tagged(0),
  },
  reject: ({ topicData }, errorCode, errorMessage) => ({
    responses: topicData.map(({ name, partitionData }) => ({
      name,
      partitionResponses: partitionData.map(({ index }) => ({
        index,
        errorCode,
        errorMessage,
        baseOffset: -1,
      })),
    })),
  }),
});
