import { defineApi } from '../schema/define.ts';
import { array, string } from '../schema/fields.ts';
import { errorCode, throttleTimeMs } from './common.ts';

export const ListGroups = defineApi({
  name: 'ListGroups',
  key: 16,
  versions: [0, 5],
  flexibleFrom: 3,
  request: { statesFilter: array(string).from(4), typesFilter: array(string).from(5) },
  response: {
    throttleTimeMs: throttleTimeMs.from(1),
    errorCode,
    groups: array({
      groupId: string,
      protocolType: string,
      groupState: string.from(4),
      groupType: string.from(5),
    }),
  },
  reject: (_request, errorCode) => ({ errorCode, groups: [] }),
});
