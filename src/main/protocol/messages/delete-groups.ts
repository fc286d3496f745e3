import { defineApi } from '../schema/define.ts';
import { array, string } from '../schema/fields.ts';
import { errorCode, throttleTimeMs } from './common.ts';

export const DeleteGroups = defineApi({
  name: 'DeleteGroups',
  key: 42,
  versions: [0, 2],
  flexibleFrom: 2,
  request: { groupsNames: array(string) },
  response: { throttleTimeMs, results: array({ groupId: string, errorCode }) },
  reject: ({ groupsNames }, errorCode) => ({
    results: groupsNames.map((groupId) => ({ groupId, errorCode })),
  }),
});
