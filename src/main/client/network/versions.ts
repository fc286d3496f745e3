import type { Api } from '../../protocol/api.ts';
import { ClientError } from '../errors.ts';

export interface VersionRange {
  readonly minVersion: number;
  readonly maxVersion: number;
}

/**
 * Where a request changed its shape or meaning, the versions that these clients write.
 * The floors are all within Kafka 3.0. The ceilings keep to topic names and to transactions before KIP-890.
 */
const SPOKEN: Readonly<Record<string, Partial<VersionRange>>> = {
  Metadata: { minVersion: 10 },
  Produce: { minVersion: 7, maxVersion: 11 },
  Fetch: { minVersion: 12 },
  ListOffsets: { minVersion: 4 },
  FindCoordinator: { minVersion: 4 },
  OffsetCommit: { minVersion: 7, maxVersion: 9 },
  OffsetFetch: { minVersion: 8, maxVersion: 9 },
  LeaveGroup: { minVersion: 3 },
  DeleteTopics: { minVersion: 6 },
  InitProducerId: { minVersion: 3, maxVersion: 5 },
  AddPartitionsToTxn: { maxVersion: 3 },
  EndTxn: { maxVersion: 4 },
  TxnOffsetCommit: { minVersion: 3, maxVersion: 4 },
  ConsumerGroupHeartbeat: { minVersion: 1 },
};

/** The newest version that both sides know. */
export function chooseVersion(api: Api, theirs: VersionRange | undefined, address: string): number {
  const { minVersion = 0, maxVersion = Infinity } = SPOKEN[api.name] ?? {};
  const version = Math.min(api.maxVersion, maxVersion, theirs?.maxVersion ?? -1);
  if (version >= Math.max(api.minVersion, minVersion, theirs?.minVersion ?? 0)) return version;
  throw new ClientError(
    'UNSUPPORTED_VERSION',
    `The broker at ${address} takes no version of ${api.name} that this client can send.`,
  );
}
