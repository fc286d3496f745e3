import { defineApi } from '../schema/define.ts';
import { array, int8, int32, int64, records, string, struct, uuid, ZERO_UUID } from '../schema/fields.ts';
import {
  errorCode,
  leaderIdAndEpoch,
  nodeEndpoints,
  optionalInt32,
  optionalInt64,
  optionalString,
  throttleTimeMs,
} from './common.ts';

/** Topics go by name up to version 12, and by id from 13 (KIP-516). */
export const Fetch = defineApi({
  name: 'Fetch',
  key: 1,
  versions: [4, 17],
  flexibleFrom: 12,
  request: {
    clusterId: optionalString.from(12).tagged(0),
    replicaId: optionalInt32.until(14),
    replicaState: struct({ replicaId: optionalInt32, replicaEpoch: optionalInt64 }).from(15).tagged(1),
    maxWaitMs: int32,
    minBytes: int32,
    maxBytes: int32.default(0x7fffffff),
    isolationLevel: int8.default(0),
    sessionId: int32.from(7),
    sessionEpoch: optionalInt32.from(7),
    topics: array({
      topic: string.until(12),
      topicId: uuid.from(13),
      partitions: array({
        partition: int32,
        currentLeaderEpoch: optionalInt32.from(9),
        fetchOffset: int64,
        lastFetchedEpoch: optionalInt32.from(12),
        logStartOffset: optionalInt64.from(5),
        partitionMaxBytes: int32,
        replicaDirectoryId: uuid.from(17).tagged(0),
      }),
    }),
    forgottenTopicsData: array({
      topic: string.until(12),
      topicId: uuid.from(13),
      partitions: array(int32),
    }).from(7),
    rackId: string.from(11),
  },
  response: {
    throttleTimeMs,
    errorCode: errorCode.from(7),
    sessionId: int32.from(7),
    responses: array({
      topic: string.until(12),
      topicId: uuid.from(13),
      partitions: array({
        partitionIndex: int32,
        errorCode,
        highWatermark: int64,
        lastStableOffset: optionalInt64,
        logStartOffset: optionalInt64.from(5),
        divergingEpoch: struct({ epoch: optionalInt32, endOffset: optionalInt64 }).from(12).tagged(0),
        currentLeader: struct(leaderIdAndEpoch).from(12).tagged(1),
        snapshotId: struct({ endOffset: optionalInt64, epoch: optionalInt32 }).from(12).tagged(2),
        abortedTransactions: array({ producerId: int64, firstOffset: int64 }).nullable().default([]),
        preferredReadReplica: optionalInt32.from(11),
        records: records.default([]),
      }),
    }),
    nodeEndpoints: nodeEndpoints.from(16).tagged(0),
  },
  reject: ({ topics, sessionId }, errorCode) => ({
    errorCode,
    sessionId,
    // Kafka repeats the error for each partition only in the versions that name their topics.
    responses: topics
      .filter(({ topicId }) => topicId === ZERO_UUID)
      .map(({ topic, partitions }) => ({
        topic,
        partitions: partitions.map(({ partition }) => ({
          partitionIndex: partition,
          errorCode,
          highWatermark: -1,
        })),
      })),
  }),
});
