import { defineApi } from '../schema/define.ts';
import { array, int32, string, uuid, ZERO_UUID } from '../schema/fields.ts';
import { errorCode, errorMessage, optionalString, throttleTimeMs } from './common.ts';

export const DeleteTopics = defineApi({
  name: 'DeleteTopics',
  key: 20,
  versions: [1, 6],
  flexibleFrom: 4,
  request: {
    topics: array({ name: optionalString, topicId: uuid.default(ZERO_UUID) }).from(6),
    topicNames: array(string).until(5),
    timeoutMs: int32,
  },
  response: {
    throttleTimeMs,
    responses: array({
      name: string.nullable(6),
      topicId: uuid.from(6),
      errorCode,
      errorMessage: errorMessage.from(5),
    }),
  },
  reject: ({ topics, topicNames }, errorCode, errorMessage) => ({
    responses: (topics.length > 0 ? topics : topicNames.map((name) => ({ name }))).map((topic) => ({
      ...topic,
      errorCode,
      errorMessage,
    })),
  }),
});
