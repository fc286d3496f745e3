import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { GroupEvent } from '../../../shared/events/coordinator.ts';
import { OPERATOR_HOST } from '../../cluster/cluster.ts';
import { isInternalTopic } from '../../cluster/metadata/internal-topics.ts';
import { errorName } from '../../protocol/errors.ts';
import type { Book } from '../book.ts';
import { newestEpoch } from '../history.ts';
import type { Chronicle } from './chronicle.ts';

/** Writes down what an event did to records. It must hear the event before the partition's facts do. */
export function traceRecords(event: ClusterEvent, book: Book): void {
  switch (event.type) {
    case 'batch-acknowledged': {
      const { batch, repeat } = event;
      const { replica, clientId: producer } = batch;
      return book
        .open(replica)
        .trail.add(batch, { type: 'acknowledged', brokerId: replica.brokerId, producer, repeat });
    }
    case 'batch-unacknowledged': {
      const { batch, errorCode } = event;
      const { replica, clientId: producer } = batch;
      const code = errorCode === undefined ? null : errorName(errorCode);
      return book
        .open(replica)
        .trail.add(batch, { type: 'unacknowledged', brokerId: replica.brokerId, producer, code });
    }
    case 'records-replicated': {
      const { replica, leaderId } = event;
      if (isInternalTopic(replica.topic)) return;
      return book
        .open(replica)
        .trail.add(event, { type: 'replicated', brokerId: replica.brokerId, leaderId });
    }
    case 'high-watermark-advanced': {
      const { replica, leaderEpoch, highWatermark } = event;
      const { trail, writes } = book.open(replica);
      const range = {
        leaderEpoch,
        startOffset: writes.facts.progress.highWatermark,
        endOffset: highWatermark,
      };
      if (isInternalTopic(replica.topic) || range.startOffset >= highWatermark) return;
      return trail.add(range, { type: 'high-watermark', brokerId: replica.brokerId, highWatermark });
    }
    case 'records-fetched': {
      const { replica, clientId: consumer, caller } = event;
      if (caller === OPERATOR_HOST) return;
      return book.open(replica).trail.add(event, { type: 'fetched', brokerId: replica.brokerId, consumer });
    }
    case 'log-truncated': {
      const { replica, reason, startOffset, endOffset } = event;
      const step = { type: 'truncated', brokerId: replica.brokerId, reason } as const;
      return book.open(replica).trail.add({ leaderEpoch: -1, startOffset, endOffset }, step);
    }
    case 'offsets-committed':
      return traceCommit(event, book);
    default:
  }
}

function traceCommit(
  { groupId: group, clientId: client, offsets }: GroupEvent & { type: 'offsets-committed' },
  book: Book,
): void {
  for (const committed of offsets) {
    const { offset, previousOffset } = committed;
    const partition = book.find(committed);
    if (!partition || offset === previousOffset) continue;
    const range = {
      leaderEpoch: newestEpoch(partition.history.facts),
      startOffset: Math.min(offset, previousOffset),
      endOffset: Math.max(offset, previousOffset),
    };
    partition.trail.add(range, {
      type: offset < previousOffset ? 'rewound' : 'committed',
      group,
      client,
      offset,
    });
  }
}

/** Writes down the faults and elections that a journey shows between its steps. */
export function traceIncidents(event: ClusterEvent, book: Book, chronicle: Chronicle): void {
  switch (event.type) {
    case 'node-state-changed':
      if (event.state !== 'starting' && event.state !== 'stopping') chronicle.note(event);
      return;
    case 'fault-started':
    case 'fault-ended':
      // A trap does nothing until it strikes.
      if ('count' in event.fault) return;
      chronicle.note(event);
      if (event.type === 'fault-ended') for (const { trail } of book.all()) trail.keepEndsOfFaults();
      return;
    case 'fault-struck':
      return chronicle.note(event);
    case 'member-left': {
      const { member, reason } = event;
      if (reason === 'left' || reason === 'replaced') return;
      return chronicle.note({
        type: 'member-expelled',
        group: member.groupId,
        consumer: member.clientId,
        reason,
      });
    }
    case 'leader-elected': {
      const { type, partition, leader, leaderEpoch, election } = event;
      if (election !== 'first' && !isInternalTopic(partition.topic))
        book.open(partition).trail.note({ type, leader, leaderEpoch, election });
      return;
    }
    case 'isr-changed':
      if (isInternalTopic(event.partition.topic)) return;
      return book.open(event.partition).trail.note({ type: event.type, isr: event.isr });
    default:
  }
}
