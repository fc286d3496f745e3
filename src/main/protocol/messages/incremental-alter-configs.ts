import { defineApi } from '../schema/define.ts';
import { array, bool, int8, string } from '../schema/fields.ts';
import { eachResource, resourceErrors, throttleTimeMs } from './common.ts';

export const IncrementalAlterConfigs = defineApi({
  name: 'IncrementalAlterConfigs',
  key: 44,
  versions: [0, 1],
  flexibleFrom: 1,
  request: {
    resources: array({
      resourceType: int8,
      resourceName: string,
      configs: array({ name: string, configOperation: int8, value: string.nullable() }),
    }),
    validateOnly: bool.default(false),
  },
  response: { throttleTimeMs, responses: resourceErrors },
  reject: ({ resources }, errorCode, errorMessage) => ({
    responses: eachResource(resources, { errorCode, errorMessage }),
  }),
});
