import type { BrokerRegistration, MetadataRecord } from '../../storage/metadata-records.ts';
import { internalApi } from '../internal-api.ts';

export interface PartitionId {
  readonly topicId: string;
  readonly partition: number;
}

export interface BrokerLife {
  readonly brokerId: number;
  readonly brokerEpoch: number;
}

export const BrokerRegistrationApi = internalApi<
  Pick<BrokerRegistration, 'id' | 'incarnationId' | 'host' | 'port' | 'rack'> & {
    /** From the clean-shutdown marker, if there is one. */
    previousBrokerEpoch: number | undefined;
  },
  { errorCode: number; brokerEpoch: number }
>('BrokerRegistration', (_, errorCode) => ({ errorCode, brokerEpoch: -1 }));

export const BrokerHeartbeat = internalApi<
  BrokerLife & { wantShutDown: boolean; damaged: readonly PartitionId[] },
  { errorCode: number; shouldShutDown: boolean; metadataOffset: number }
>('BrokerHeartbeat', (_, errorCode) => ({ errorCode, shouldShutDown: false, metadataOffset: -1 }));

/** The records after `offset`, or all of the metadata if the controller no longer has those. */
export const MetadataFetch = internalApi<
  { offset: number; maxWaitMs: number },
  { errorCode: number; offset: number; snapshot: boolean; records: readonly MetadataRecord[] }
>('MetadataFetch', ({ offset }, errorCode) => ({ errorCode, offset, snapshot: false, records: [] }));

export interface IsrProposal extends PartitionId {
  readonly leaderEpoch: number;
  readonly partitionEpoch: number;
  readonly isr: readonly number[];
  /** The life of the broker that is being added, which must still be its present one (KIP-903). */
  readonly joining?: BrokerLife;
}

export interface IsrVerdict {
  readonly errorCode: number;
  readonly isr: readonly number[];
  readonly partitionEpoch: number;
}

export const AlterPartition = internalApi<
  BrokerLife & { proposals: readonly IsrProposal[] },
  { errorCode: number; verdicts: readonly IsrVerdict[] }
>('AlterPartition', (_, errorCode) => ({ errorCode, verdicts: [] }));

export const AllocateProducerIds = internalApi<
  BrokerLife,
  { errorCode: number; firstId: number; count: number }
>('AllocateProducerIds', (_, errorCode) => ({ errorCode, firstId: -1, count: 0 }));

export const controllerAddress = (nodeId: number): string => `controller-${nodeId}`;
