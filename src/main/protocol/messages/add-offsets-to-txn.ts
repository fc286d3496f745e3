import { defineApi } from '../schema/define.ts';
import { int16, int64, string } from '../schema/fields.ts';
import { errorCode, throttleTimeMs } from './common.ts';

export const AddOffsetsToTxn = defineApi({
  name: 'AddOffsetsToTxn',
  key: 25,
  versions: [0, 4],
  flexibleFrom: 3,
  request: { transactionalId: string, producerId: int64, producerEpoch: int16, groupId: string },
  response: { throttleTimeMs, errorCode },
  reject: (_request, errorCode) => ({ errorCode }),
});
