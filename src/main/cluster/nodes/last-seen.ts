import type { ReplicaStatus } from '../../../shared/cluster/status.ts';
import type { ClusterEvent, ReplicaRef } from '../../../shared/events/cluster.ts';
import { partitionKey } from '../../../shared/topic-partition.ts';
import type { LogManager } from '../../storage/log/log-manager.ts';
import type { Log } from '../../storage/log/log.ts';

export interface SeenReplica {
  readonly ref: ReplicaRef;
  readonly status: ReplicaStatus;
  readonly log: Log;
}

/** A machine's replicas as they were when its broker went down, by which it tells what its disk has lost since. */
export class LastSeen {
  replicas: readonly SeenReplica[] = [];
  #logs = new Map<string, Log>();
  readonly #emit: (event: ClusterEvent) => void;

  constructor(emit: (event: ClusterEvent) => void) {
    this.#emit = emit;
  }

  remember(replicas: readonly SeenReplica[]): void {
    this.replicas = replicas.map((seen) => ({ ...seen, status: { ...seen.status, role: 'offline' } }));
    this.#logs = new Map(replicas.map(({ ref, log }) => [partitionKey(ref.topicId, ref.partition), log]));
  }

  logOf(topicId: string, partition: number): Log | undefined {
    return this.#logs.get(partitionKey(topicId, partition));
  }

  forget(): void {
    this.remember([]);
  }

  onLogsLoaded(logs: LogManager): void {
    for (const seen of this.replicas) {
      const log = logs.get(seen.ref.topicId, seen.ref.partition);
      if (!log?.damage) this.#reportGone(seen, log?.logEndOffset ?? seen.status.logStartOffset, 'power-loss');
    }
  }

  onWiped(): void {
    for (const seen of this.replicas) this.#reportGone(seen, seen.status.logStartOffset, 'wipe');
    this.forget();
  }

  #reportGone({ ref, status }: SeenReplica, startOffset: number, reason: 'power-loss' | 'wipe'): void {
    const endOffset = status.logEndOffset;
    if (startOffset >= endOffset) return;
    this.#emit({ type: 'log-truncated', replica: ref, reason, startOffset, endOffset });
  }
}
