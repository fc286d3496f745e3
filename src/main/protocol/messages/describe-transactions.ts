import { defineApi } from '../schema/define.ts';
import { array, int16, int32, int64, string } from '../schema/fields.ts';
import { errorCode, throttleTimeMs } from './common.ts';

export const DescribeTransactions = defineApi({
  name: 'DescribeTransactions',
  key: 65,
  versions: [0, 0],
  flexibleFrom: 0,
  request: { transactionalIds: array(string) },
  response: {
    throttleTimeMs,
    transactionStates: array({
      errorCode,
      transactionalId: string,
      transactionState: string.default(''),
      transactionTimeoutMs: int32.default(0),
      transactionStartTimeMs: int64.default(0),
      producerId: int64.default(0),
      producerEpoch: int16.default(0),
      topics: array({ topic: string, partitions: array(int32) }).default([]),
    }),
  },
  reject: ({ transactionalIds }, errorCode) => ({
    transactionStates: transactionalIds.map((transactionalId) => ({ transactionalId, errorCode })),
  }),
});
