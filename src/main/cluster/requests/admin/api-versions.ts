import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { ApiVersions } from '../../../protocol/messages/api-versions.ts';
import type { WireApi } from '../../../protocol/schema/define.ts';
import type { Broker } from '../../broker/broker.ts';
import { handler, type Handler } from '../handler.ts';

const SOFTWARE_LABEL = /^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$/i;

/** No `transaction.version` feature is announced, which keeps clients on the first transaction protocol. */
export function apiVersions(served: () => readonly WireApi[]): Handler<Broker> {
  return handler(
    ApiVersions,
    function* (broker: Broker, { clientSoftwareName, clientSoftwareVersion }, { version }) {
      if (
        version >= 3 &&
        !(SOFTWARE_LABEL.test(clientSoftwareName) && SOFTWARE_LABEL.test(clientSoftwareVersion))
      ) {
        throw new KafkaError(ErrorCode.INVALID_REQUEST);
      }
      const levels = {
        'eligible.leader.replicas.version': Number(broker.configs.tracksEligibleLeaders),
        'group.version': 1,
      };
      const features = Object.entries(levels).filter(([, level]) => level > 0);
      return {
        apiKeys: served().map(({ key, advertisedMinVersion, maxVersion }) => ({
          apiKey: key,
          minVersion: advertisedMinVersion,
          maxVersion,
        })),
        supportedFeatures: features.map(([name, level]) => ({ name, minVersion: level, maxVersion: level })),
        finalizedFeaturesEpoch: broker.metadata.offset,
        finalizedFeatures: features.map(([name, level]) => ({
          name,
          minVersionLevel: level,
          maxVersionLevel: level,
        })),
      };
    },
  );
}
