import { defineApi } from '../schema/define.ts';
import { int16, int32, string } from '../schema/fields.ts';
import { errorCode, optionalInt64, throttleTimeMs } from './common.ts';

export const InitProducerId = defineApi({
  name: 'InitProducerId',
  key: 22,
  versions: [0, 5],
  flexibleFrom: 2,
  request: {
    transactionalId: string.nullable(),
    transactionTimeoutMs: int32,
    producerId: optionalInt64.from(3),
    producerEpoch: int16.from(3).default(-1),
  },
  response: { throttleTimeMs, errorCode, producerId: optionalInt64, producerEpoch: int16 },
  reject: (_request, errorCode) => ({ errorCode, producerEpoch: -1 }),
});
