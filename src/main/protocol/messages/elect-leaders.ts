import { defineApi } from '../schema/define.ts';
import { array, int8, int32, string } from '../schema/fields.ts';
import { errorCode, errorMessage, throttleTimeMs } from './common.ts';

export const ElectLeaders = defineApi({
  name: 'ElectLeaders',
  key: 43,
  versions: [0, 2],
  flexibleFrom: 2,
  request: {
    electionType: int8.from(1),
    topicPartitions: array({ topic: string, partitions: array(int32) }).nullable(),
    timeoutMs: int32.default(60_000),
  },
  response: {
    throttleTimeMs,
    errorCode: errorCode.from(1),
    replicaElectionResults: array({
      topic: string,
      partitionResult: array({ partitionId: int32, errorCode, errorMessage }),
    }),
  },
  reject: ({ topicPartitions }, errorCode, errorMessage) => ({
    errorCode,
    replicaElectionResults: (topicPartitions ?? []).map(({ topic, partitions }) => ({
      topic,
      partitionResult: partitions.map((partitionId) => ({ partitionId, errorCode, errorMessage })),
    })),
  }),
});
