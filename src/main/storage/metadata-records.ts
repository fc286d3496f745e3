export const NO_LEADER = -1;

export interface BrokerRegistration {
  readonly id: number;
  /** New at each registration, which tells a broker's life from its earlier ones. */
  readonly epoch: number;
  readonly incarnationId: string;
  readonly host: string;
  readonly port: number;
  readonly rack: string;
  readonly fenced: boolean;
  readonly inControlledShutdown: boolean;
}

export interface PartitionState {
  readonly replicas: readonly number[];
  readonly isr: readonly number[];
  /** Out of the ISR, yet sure to hold every committed record (KIP-966). */
  readonly elr: readonly number[];
  /** Who led when the partition went offline; it leads again if nothing safer is left. */
  readonly lastKnownLeader: number;
  readonly addingReplicas: readonly number[];
  readonly removingReplicas: readonly number[];
  /** Replicas whose running broker reported its log damaged. */
  readonly damagedReplicas: readonly number[];
  readonly leader: number;
  readonly leaderEpoch: number;
  /** Rises with every change, so that the controller can refuse a proposal made from a stale view. */
  readonly partitionEpoch: number;
}

/** A broker resource named '' holds the defaults of the whole cluster. */
export interface ConfigResource {
  readonly kind: 'topic' | 'broker';
  readonly name: string;
}

/** Metadata changes only by these: in the controller, in SQLite and in every broker's view. */
export type MetadataRecord =
  | { readonly type: 'broker'; readonly broker: BrokerRegistration }
  | { readonly type: 'broker-removed'; readonly brokerId: number }
  | { readonly type: 'topic'; readonly topicId: string; readonly name: string }
  | { readonly type: 'topic-removed'; readonly topicId: string }
  | {
      readonly type: 'partition';
      readonly topicId: string;
      readonly partition: number;
      readonly state: PartitionState;
    }
  | {
      readonly type: 'config';
      readonly resource: ConfigResource;
      readonly name: string;
      readonly value: string | null;
    }
  | { readonly type: 'producer-ids'; readonly nextProducerId: number };
