import { defineApi } from '../schema/define.ts';
import { array, bool, int16, string } from '../schema/fields.ts';
import { errorCode, optionalInt64, throttleTimeMs } from './common.ts';

export const ApiVersions = defineApi({
  name: 'ApiVersions',
  key: 18,
  versions: [0, 4],
  flexibleFrom: 3,
  request: { clientSoftwareName: string.from(3), clientSoftwareVersion: string.from(3) },
  response: {
    errorCode,
    apiKeys: array({ apiKey: int16, minVersion: int16, maxVersion: int16 }),
    throttleTimeMs: throttleTimeMs.from(1),
    supportedFeatures: array({ name: string, minVersion: int16, maxVersion: int16 }).from(3).tagged(0),
    finalizedFeaturesEpoch: optionalInt64.from(3).tagged(1),
    finalizedFeatures: array({ name: string, maxVersionLevel: int16, minVersionLevel: int16 })
      .from(3)
      .tagged(2),
    zkMigrationReady: bool.from(3).tagged(3),
  },
  reject: (_request, errorCode) => ({ errorCode, apiKeys: [] }),
});
