import type { PositionCause } from '../../../shared/events/client.ts';
import type { OffsetReset } from '../../../shared/settings/consumer.ts';
import type { ClientError } from '../errors.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';
import type { FetchedRecords } from './fetched-records.ts';

export const NO_EPOCH = -1;

/** The next offset to hand over, and the leader epoch of the record before it. */
export interface Position {
  readonly offset: number;
  readonly leaderEpoch: number;
}

export interface Reset {
  readonly to: Exclude<OffsetReset, 'none'>;
  readonly cause: PositionCause;
}

/** Where a consumer stands in one partition. */
export class AssignedPartition implements TopicPartition {
  readonly topic: string;
  readonly partition: number;
  position: Position | undefined;
  /** While set, the position is void. */
  reset: Reset | undefined;
  /** The present leader is known to have the history that leads up to the position (KIP-320). */
  isValidated = false;
  isPaused = false;
  /** The topic and leader epoch that all this was learnt under. */
  seen: { readonly topicId: string; readonly leaderEpoch: number } | undefined;
  readReplica: { readonly brokerId: number; readonly expiresMs: number } | undefined;
  fetched: FetchedRecords | undefined;
  /** The request that is under way for it. An answer to any other is stale. */
  request: object | undefined;
  retryAtMs = 0;
  /** For the next poll to throw. */
  error: ClientError | undefined;
  /** Poll has handed over records since the last commit. */
  hasUncommitted = false;
  /** The application sought before the topic's id was known, which the event needs. */
  isSeekUnreported = false;

  constructor({ topic, partition }: TopicPartition) {
    this.topic = topic;
    this.partition = partition;
  }

  get validPosition(): Position | undefined {
    return this.reset ? undefined : this.position;
  }

  /** Drops all that was fetched or asked for. */
  forget(): void {
    this.fetched = undefined;
    this.request = undefined;
    this.error = undefined;
    this.retryAtMs = 0;
  }

  moveTo(position: Position): void {
    this.forget();
    this.position = position;
    this.reset = undefined;
    this.isValidated = position.leaderEpoch === NO_EPOCH;
  }

  requestReset(reset: Reset): void {
    this.forget();
    this.reset = reset;
  }
}
