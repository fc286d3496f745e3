import { defineApi } from '../schema/define.ts';
import { array, bool, int32, string } from '../schema/fields.ts';
import { eachPartition, errorCode, errorMessage, throttleTimeMs } from './common.ts';

const allowReplicationFactorChange = bool.from(1).default(true);

/** Null replicas cancels a reassignment. */
export const AlterPartitionReassignments = defineApi({
  name: 'AlterPartitionReassignments',
  key: 45,
  versions: [0, 1],
  flexibleFrom: 0,
  request: {
    timeoutMs: int32.default(60_000),
    allowReplicationFactorChange,
    topics: array({
      name: string,
      partitions: array({ partitionIndex: int32, replicas: array(int32).nullable().default(null) }),
    }),
  },
  response: {
    throttleTimeMs,
    allowReplicationFactorChange,
    errorCode,
    errorMessage,
    responses: array({ name: string, partitions: array({ partitionIndex: int32, errorCode, errorMessage }) }),
  },
  reject: ({ topics }, errorCode, errorMessage) => ({
    errorCode,
    errorMessage,
    responses: eachPartition(topics, { errorCode, errorMessage }),
  }),
});
