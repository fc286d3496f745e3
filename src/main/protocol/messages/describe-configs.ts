import { defineApi } from '../schema/define.ts';
import { array, bool, int8, string } from '../schema/fields.ts';
import { eachResource, errorCode, errorMessage, optionalString, throttleTimeMs } from './common.ts';

export const DescribeConfigs = defineApi({
  name: 'DescribeConfigs',
  key: 32,
  versions: [1, 4],
  flexibleFrom: 4,
  request: {
    resources: array({
      resourceType: int8,
      resourceName: string,
      configurationKeys: array(string).nullable(),
    }),
    includeSynonyms: bool.default(false),
    includeDocumentation: bool.from(3),
  },
  response: {
    throttleTimeMs,
    results: array({
      errorCode,
      errorMessage,
      resourceType: int8,
      resourceName: string,
      configs: array({
        name: string,
        value: string.nullable(),
        readOnly: bool,
        configSource: int8.default(-1),
        isSensitive: bool,
        synonyms: array({ name: string, value: string.nullable(), source: int8 }).default([]),
        configType: int8.from(3),
        documentation: optionalString.from(3),
      }),
    }),
  },
  reject: ({ resources }, errorCode, errorMessage) => ({
    results: eachResource(resources, { errorCode, errorMessage, configs: [] }),
  }),
});
