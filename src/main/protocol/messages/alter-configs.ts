import { defineApi } from '../schema/define.ts';
import { array, bool, int8, string } from '../schema/fields.ts';
import { eachResource, resourceErrors, throttleTimeMs } from './common.ts';

export const AlterConfigs = defineApi({
  name: 'AlterConfigs',
  key: 33,
  versions: [0, 2],
  flexibleFrom: 2,
  request: {
    resources: array({
      resourceType: int8,
      resourceName: string,
      configs: array({ name: string, value: string.nullable() }),
    }),
    validateOnly: bool.default(false),
  },
  response: { throttleTimeMs, responses: resourceErrors },
  reject: ({ resources }, errorCode, errorMessage) => ({
    responses: eachResource(resources, { errorCode, errorMessage }),
  }),
});
