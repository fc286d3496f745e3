import { defineApi } from '../schema/define.ts';
import { array, int64, string } from '../schema/fields.ts';
import { errorCode, optionalInt64, optionalString, throttleTimeMs } from './common.ts';

export const ListTransactions = defineApi({
  name: 'ListTransactions',
  key: 66,
  versions: [0, 2],
  flexibleFrom: 0,
  request: {
    stateFilters: array(string).default([]),
    producerIdFilters: array(int64).default([]),
    durationFilter: optionalInt64.from(1),
    transactionalIdPattern: optionalString.from(2),
  },
  response: {
    throttleTimeMs,
    errorCode,
    unknownStateFilters: array(string).default([]),
    transactionStates: array({ transactionalId: string, producerId: int64, transactionState: string }),
  },
  reject: (_request, errorCode) => ({ errorCode, transactionStates: [] }),
});
