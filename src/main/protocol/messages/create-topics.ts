import { defineApi } from '../schema/define.ts';
import { array, bool, int8, int16, int32, string, uuid } from '../schema/fields.ts';
import { errorCode, errorMessage, optionalInt32, throttleTimeMs } from './common.ts';

export const CreateTopics = defineApi({
  name: 'CreateTopics',
  key: 19,
  versions: [2, 7],
  flexibleFrom: 5,
  request: {
    topics: array({
      name: string,
      numPartitions: int32,
      replicationFactor: int16,
      assignments: array({ partitionIndex: int32, brokerIds: array(int32) }).default([]),
      configs: array({ name: string, value: string.nullable() }).default([]),
    }),
    timeoutMs: int32.default(60_000),
    validateOnly: bool.default(false),
  },
  response: {
    throttleTimeMs,
    topics: array({
      name: string,
      topicId: uuid.from(7),
      errorCode,
      errorMessage,
      topicConfigErrorCode: errorCode.from(5).tagged(0),
      numPartitions: optionalInt32.from(5),
      replicationFactor: int16.from(5).default(-1),
      configs: array({
        name: string,
        value: string.nullable(),
        readOnly: bool,
        configSource: int8.default(-1),
        isSensitive: bool,
      })
        .from(5)
        .nullable(),
    }),
  },
  reject: ({ topics }, errorCode, errorMessage) => ({
    topics: topics.map(({ name }) => ({ name, errorCode, errorMessage })),
  }),
});
