import type { CoordinatorEvent } from '../../../shared/events/coordinator.ts';
import type { BrokerSettings } from '../../../shared/settings/broker.ts';
import type { Connection } from '../../protocol/connection.ts';
import type { Process } from '../../runtime/process.ts';
import type { Random } from '../../runtime/random.ts';
import type { Task } from '../../runtime/task.ts';
import type { Environment } from '../environment.ts';
import type { MetadataImage } from '../metadata/image.ts';
import type { InternalTopic } from '../metadata/internal-topics.ts';

/** The log of one partition of an internal topic, for as long as this broker leads it in one epoch. */
export interface LedPartition {
  readonly partition: number;
  readonly leaderEpoch: number;
  /** As it is now. */
  readonly highWatermark: number;
  /** Visits every batch up to the log end, oldest first. Returns an error code. */
  replay(visit: (batch: Buffer) => void): Task<number>;
  /**
   * Appends one batch as acks=all would: the append happens inside this call, or fails with a KafkaError
   * and writes nothing. Returns the offset after the batch.
   */
  append(batch: Buffer): number;
  /** Waits until the high watermark reaches the offset. Returns an error code. */
  committed(endOffset: number, timeoutMs: number): Task<number>;
}

/** What a broker gives its group and transaction coordinators. */
export interface CoordinatorHost {
  readonly id: number;
  readonly process: Process;
  readonly random: Random;
  readonly settings: BrokerSettings;
  readonly metadata: MetadataImage;
  readonly environment: Pick<Environment, 'announcements' | 'cutoffMs'>;
  emit(event: CoordinatorEvent): void;
  /** A new connection to a broker, this one included; undefined if the metadata lacks it. */
  connectTo(brokerId: number): Connection | undefined;
  /** Waits a little for the topic to be created, if need be, and says whether it exists. */
  ensureInternalTopic(name: InternalTopic): Task<boolean>;
  /** Undefined while no controller can be reached. */
  nextProducerId(): Task<number | undefined>;
}

/** What a broker tells a coordinator. */
export interface Coordinator {
  /** Also called, with no resignation before it, when the same leader enters a new epoch. */
  onElected(log: LedPartition): void;
  onResigned(partition: number): void;
}
