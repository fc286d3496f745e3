import type { ClusterEvent } from '../../shared/events/cluster.ts';
import { isInternalTopic } from '../cluster/metadata/internal-topics.ts';
import type { Book } from './book.ts';
import type { Conditions } from './conditions.ts';
import { expire, leadershipOf, newestEpoch, noteCut, takeLeadership } from './history.ts';

/** Keeps each partition's history in step with its leaders' logs. */
export function followLogs(event: ClusterEvent, book: Book, conditions: Conditions): void {
  switch (event.type) {
    case 'records-replicated': {
      const { progress } = book.open(event.replica).writes.edit();
      progress.copiedOffset = Math.max(progress.copiedOffset, event.endOffset);
      return;
    }
    case 'high-watermark-advanced': {
      const { history, writes } = book.open(event.replica);
      if (event.leaderEpoch === newestEpoch(history.facts))
        writes.edit().progress.highWatermark = event.highWatermark;
      return;
    }
    case 'leader-elected': {
      const history = book.open(event.partition).history.edit();
      const ending = history.leaderships.at(-1);
      if (ending?.brokerId === event.previousLeader) ending.fate = conditions.fateOf(ending.brokerId);
      history.elected = { leaderEpoch: event.leaderEpoch, election: event.election };
      return;
    }
    case 'leadership-taken': {
      const partition = book.open(event.replica);
      const history = partition.rewriteHistory();
      takeLeadership(history, partition.writes.facts.progress, event);
      // No record of Kafka's own topics gets a verdict, and every fault moves dozens of their leaders.
      if (isInternalTopic(event.replica.topic)) history.leaderships = history.leaderships.slice(-1);
      return partition.forgetFrom(event.leaderEpoch, event.logEndOffset);
    }
    case 'log-truncated': {
      const { replica, reason, startOffset, endOffset } = event;
      const history = book.open(replica).rewriteHistory();
      return noteCut(history, { brokerId: replica.brokerId, reason, startOffset, endOffset });
    }
    case 'segments-deleted':
    case 'log-start-advanced': {
      const { history } = book.open(event.partition);
      const leader = leadershipOf(history.facts, newestEpoch(history.facts));
      return leader?.brokerId === event.brokerId ? expire(history.edit(), event.endOffset) : undefined;
    }
    case 'log-cleaned':
      return book.open(event.partition).compact(event.removed);
    default:
  }
}
