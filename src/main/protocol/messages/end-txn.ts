import { defineApi } from '../schema/define.ts';
import { bool, int16, int64, string } from '../schema/fields.ts';
import { errorCode, throttleTimeMs } from './common.ts';

export const EndTxn = defineApi({
  name: 'EndTxn',
  key: 26,
  versions: [0, 4],
  flexibleFrom: 3,
  request: { transactionalId: string, producerId: int64, producerEpoch: int16, committed: bool },
  response: { throttleTimeMs, errorCode },
  reject: (_request, errorCode) => ({ errorCode }),
});
