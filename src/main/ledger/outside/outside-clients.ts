import type { NodeState } from '../../../shared/cluster/status.ts';
import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { GroupEvent } from '../../../shared/events/coordinator.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';
import { OPERATOR_HOST } from '../../cluster/cluster.ts';
import { isInternalTopic } from '../../cluster/metadata/internal-topics.ts';
import { errorName } from '../../protocol/errors.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Host } from '../../runtime/process.ts';
import type { Book } from '../book.ts';
import type { Conditions } from '../conditions.ts';
import type { PartitionLedger } from '../partition.ts';
import type { RecentBatches } from '../recent-batches.ts';
import { Doubts } from './doubts.ts';
import { Links } from './links.ts';
import { OutsideReaders } from './readers.ts';
import { OutsideWriters } from './writers.ts';

/** Infers from the wire what the clients that the ledger cannot see into have done. */
export class OutsideClients {
  /** The hosts of built-in consumers. */
  readonly watched = new Set<Host>([OPERATOR_HOST]);
  readonly writers: OutsideWriters;
  readonly #clock: Clock;
  readonly #book: Book;
  readonly #doubts: Doubts;
  readonly #links = new Links();
  readonly #readers = new Map<PartitionLedger, OutsideReaders>();

  constructor(clock: Clock, book: Book, conditions: Conditions, window: RecentBatches) {
    this.#clock = clock;
    this.#book = book;
    this.#doubts = new Doubts(clock, book, window);
    this.writers = new OutsideWriters(clock, conditions, this.#links, this.#doubts);
  }

  observe(event: ClusterEvent): void {
    switch (event.type) {
      case 'batch-acknowledged':
        return this.writers.onAcknowledged(event.batch);
      case 'batch-unacknowledged': {
        const { batch, errorCode } = event;
        return this.writers.onUnacknowledged(
          batch,
          errorCode === undefined ? undefined : errorName(errorCode),
        );
      }
      case 'connection-closed':
        return this.writers.onSilenced(
          this.#links.close(event.nodeId, event.connectionId, this.#clock.nowMs()),
        );
      case 'node-state-changed':
        return this.#onNodeState(event.nodeId, event.state);
      case 'leader-elected':
        if (isInternalTopic(event.partition.topic) && event.leader !== event.previousLeader)
          this.#links.markStale(event.previousLeader);
        return;
      case 'records-fetched':
        if (this.watched.has(event.caller)) return;
        return this.#readersOf(this.#book.open(event.replica)).onFetched(event, this.#links.of(event));
      case 'offsets-fetched': {
        if (this.watched.has(event.caller)) return;
        const link = this.#links.open(event.nodeId, event.connectionId);
        this.#readers.forEach((readers) => readers.onReturned(event.member.groupId, link));
        for (const start of event.offsets)
          this.#named(start)?.onOffsetFetched(event.member, link, start.offset);
        return;
      }
      case 'member-left':
        return this.#readers.forEach((readers) => readers.onLeft(event));
      case 'offsets-committed':
        return this.#onCommitted(event);
      case 'topic-deleted':
        return this.#onDeleted(event.topicId);
      case 'offsets-removed':
        return event.partitions.forEach((partition) =>
          this.#named(partition)?.onOffsetRemoved(event.groupId),
        );
      default:
    }
  }

  #onNodeState(nodeId: number, state: NodeState): void {
    if (state === 'running' || state === 'starting' || state === 'stopping') return;
    for (const link of this.#links.to(nodeId)) this.writers.onSilenced(link);
    if (state !== 'frozen') this.#links.forget(nodeId);
  }

  /** A broker that was slow to hear of an earlier deletion may have added to those. */
  #onDeleted(topicId: string): void {
    const isGone = ({ ref, isDeleted }: PartitionLedger): boolean => ref.topicId === topicId || isDeleted;
    for (const partition of this.#readers.keys()) if (isGone(partition)) this.#readers.delete(partition);
    this.#doubts.forget(isGone);
  }

  #onCommitted(event: GroupEvent & { type: 'offsets-committed' }): void {
    for (const committed of event.offsets) {
      const partition = this.#book.find(committed);
      if (!partition) continue;
      const readers = this.#readersOf(partition);
      const reading = partition.readings.get(event.groupId);
      if (!reading || (readers.hasStreams && !event.standalone)) readers.onCommitted(event, committed);
      // Nobody else has read here, so a built-in member that starts from this offset skips what lies before it.
      else if (!readers.hasStreams && event.standalone)
        reading.edit().ownCommitOffset = Math.max(reading.facts.ownCommitOffset, committed.offset);
    }
  }

  #named(name: TopicPartition): OutsideReaders | undefined {
    const partition = this.#book.find(name);
    return partition && this.#readersOf(partition);
  }

  #readersOf(partition: PartitionLedger): OutsideReaders {
    let readers = this.#readers.get(partition);
    if (!readers) this.#readers.set(partition, (readers = new OutsideReaders(this.#clock, partition)));
    return readers;
  }
}
