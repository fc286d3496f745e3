import { CRASH_WORDS, type CrashPlan } from '../../shared/actors/consumer.ts';
import type { NodeState } from '../../shared/cluster/status.ts';
import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import type { ClusterEvent, PartitionRef } from '../../shared/events/cluster.ts';
import type { LeaveReason } from '../../shared/events/coordinator.ts';
import type { StorageEvent } from '../../shared/events/storage.ts';
import { labelFault } from '../../shared/fault-wording.ts';
import type { Finding, Verdict } from '../../shared/ledger/findings.ts';
import { ELECTIONS, wordOffsets } from '../../shared/ledger/wording.ts';
import type { TimelineEntry } from '../../shared/state.ts';
import type { MessageStatus } from '../../shared/traffic.ts';
import { partitionName } from '../client/topic-partition.ts';
import { isInternalTopic } from '../cluster/metadata/internal-topics.ts';

export type WorldEvent =
  | ClusterEvent
  | { type: 'stream-started' | 'stream-ended' | 'producer-crashed' | 'consumer-stopped'; name: string }
  | { type: 'consumer-crashed'; name: string; plan: CrashPlan | undefined }
  | { type: 'actor-failed'; name: string; message: string }
  | { type: 'finding-made'; finding: Finding }
  | { type: 'message-dropped'; message: MessageStatus }
  | { type: 'save-failed'; message: string };

/** Stands in a sentence for all the partitions of which it is said at one moment. */
export const PARTITIONS = '\0';

type Worded = [tone: TimelineEntry['tone'], text: string, partition?: PartitionRef] | undefined;

const NODE_STATES: Record<NodeState, Worded> = {
  starting: undefined,
  stopping: undefined,
  running: ['good', 'is running'],
  stopped: ['normal', 'stopped'],
  frozen: ['bad', 'froze'],
  killed: ['bad', 'was killed'],
  'powered-off': ['bad', 'lost power'],
};

const TRUNCATIONS: Record<(ClusterEvent & { type: 'log-truncated' })['reason'], string> = {
  diverged: 'which the leader does not have',
  'historic-high-watermark': 'which lay above its high watermark',
  'power-loss': 'which it had not flushed',
  wipe: 'with its disk',
  rebuild: 'to copy them again from the leader',
};

const DEPARTURES: Record<LeaveReason, string> = {
  left: 'left',
  'session-timeout': 'missed its heartbeats and was dropped from',
  'rebalance-timeout': 'was too slow in a rebalance and was dropped from',
  replaced: 'was replaced by its static twin in',
};

const VERDICTS: Record<Verdict, string> = {
  lost: 'lost',
  'written-despite-error': 'written despite an error',
  skipped: 'skipped',
  duplicated: 'duplicated',
  reordered: 'out of order',
};

const node = (id: number): string => (id === CONTROLLER_ID ? 'The controller' : `Broker ${id}`);

/** Kafka's own topics have 50 partitions each, whose every election would drown the rest. */
const about = (partition: PartitionRef, tone: TimelineEntry['tone'], text: string): Worded =>
  isInternalTopic(partition.topic) ? undefined : [tone, text, partition];

export function wordEvent(event: WorldEvent): Worded {
  return wordControl(event) ?? wordReplication(event) ?? wordGroup(event) ?? wordActor(event);
}

function wordControl(event: WorldEvent): Worded {
  switch (event.type) {
    case 'node-state-changed': {
      const state = NODE_STATES[event.state];
      return state && [state[0], `${node(event.nodeId)} ${state[1]}.`];
    }
    case 'disk-wiped':
      return ['bad', `The disk of broker ${event.nodeId} was wiped.`];
    case 'fault-started':
      return ['bad', `Fault in force: ${labelFault(event.fault)}.`];
    case 'fault-struck':
      return ['bad', `The fault struck: ${labelFault(event.fault)}.`];
    case 'fault-ended':
      return ['good', `No longer in force: ${labelFault(event.fault)}.`];
    case 'controller-changed':
      if (event.nodeId === -1) return ['bad', 'The cluster has no controller.'];
      return ['normal', `Node ${event.nodeId} is the active controller, in epoch ${event.epoch}.`];
    case 'broker-fenced':
      return ['bad', `The controller fenced broker ${event.brokerId}, and no longer counts it as alive.`];
    case 'topic-created':
      return ['normal', `Topic ${event.topic} was created.`];
    case 'topic-deleted':
      return ['normal', `Topic ${event.topic} was deleted.`];
    case 'request-crashed':
      return [
        'bad',
        `Brokerlab met an error of its own in ${event.api}: ${event.stack.split('\n', 2).join(' ')}`,
      ];
    case 'message-dropped':
      return ['bad', `A ${event.message.api} ${event.message.kind} was dropped.`];
    case 'save-failed':
      return ['bad', `The sinks and the ledger could not be saved: ${event.message}.`];
    default:
      return undefined;
  }
}

function wordReplication(event: WorldEvent): Worded {
  switch (event.type) {
    case 'leader-elected': {
      const { partition, leader, election } = event;
      if (election === 'first') return undefined;
      if (leader === -1) return about(partition, 'bad', `No broker leads ${PARTITIONS}.`);
      const tone = election === 'unclean' || election === 'last-known' ? 'bad' : 'normal';
      return about(partition, tone, `Broker ${leader} took the lead of ${PARTITIONS}${ELECTIONS[election]}.`);
    }
    case 'isr-changed': {
      const { partition, isr, previousIsr, minInsyncReplicas } = event;
      const joined = isr.filter((id) => !previousIsr.includes(id));
      const moved = joined.length > 0 ? joined : previousIsr.filter((id) => !isr.includes(id));
      if (moved.length === 0) return undefined;
      const who = `Broker${moved.length > 1 ? 's' : ''} ${moved.toSorted((a, b) => a - b).join(' and ')}`;
      const move = `${who} ${joined.length > 0 ? 'joined' : 'left'} the ISR of ${PARTITIONS}`;
      if (isr.length < minInsyncReplicas)
        return about(partition, 'bad', `${move}, which is too small for acks=all.`);
      return about(partition, joined.length > 0 ? 'good' : 'normal', `${move}.`);
    }
    case 'log-truncated': {
      const { replica, reason } = event;
      return about(
        replica,
        'bad',
        `Broker ${replica.brokerId} dropped ${wordOffsets(event)} of ${PARTITIONS}, ${TRUNCATIONS[reason]}.`,
      );
    }
    default:
      return 'brokerId' in event && 'partition' in event ? wordStorage(event) : undefined;
  }
}

function wordStorage(event: StorageEvent & { brokerId: number }): Worded {
  const broker = `Broker ${event.brokerId}`;
  switch (event.type) {
    case 'segments-deleted':
      return about(event.partition, 'normal', `${broker} deleted old segments of ${PARTITIONS}.`);
    case 'log-cleaned':
      return about(event.partition, 'normal', `${broker} compacted ${PARTITIONS}.`);
    case 'log-recovered':
      return about(event.partition, 'normal', `${broker} checked the unflushed end of ${PARTITIONS}.`);
    case 'torn-tail-cut': {
      const { cutBytes, file, logEndOffset } = event;
      const found =
        cutBytes > 0 ? `cut a torn tail of ${cutBytes} bytes from ${file}` : `found ${file} cut short`;
      return ['bad', `${broker} ${found}. The log now ends at offset ${logEndOffset}.`];
    }
    case 'log-missing':
      return ['bad', `${broker} found the segments of ${event.folder} gone.`];
    case 'log-set-aside':
      return [
        'normal',
        `${broker} set its files of ${partitionName(event.partition)} aside in ${event.folder}.`,
      ];
    case 'index-rebuilt':
      return ['normal', `${broker} rebuilt the index of ${event.file}.`];
    case 'log-damaged':
      return [
        'bad',
        `${broker} took its replica of ${partitionName(event.partition)} offline. ${event.damage}`,
      ];
    default:
      return undefined;
  }
}

function wordGroup(event: WorldEvent): Worded {
  switch (event.type) {
    case 'member-joined':
      return ['normal', `Consumer ${event.member.clientId} joined the group ${event.member.groupId}.`];
    case 'member-left': {
      const { member, reason } = event;
      return [
        reason === 'left' ? 'normal' : 'bad',
        `Consumer ${member.clientId} ${DEPARTURES[reason]} the group ${member.groupId}.`,
      ];
    }
    case 'group-state-changed':
      return event.state === 'Stable'
        ? ['good', `The group ${event.groupId} is stable in generation ${event.generation}.`]
        : undefined;
    default:
      return undefined;
  }
}

function wordActor(event: WorldEvent): Worded {
  switch (event.type) {
    case 'stream-started':
      return ['normal', `Producer ${event.name} started a stream.`];
    case 'stream-ended':
      return ['normal', `Producer ${event.name} ended its stream.`];
    case 'producer-crashed':
      return ['bad', `Producer ${event.name} crashed.`];
    case 'consumer-stopped':
      return ['normal', `Consumer ${event.name} stopped.`];
    case 'consumer-crashed': {
      const moment = event.plan ? ` ${CRASH_WORDS[event.plan.point]} record ${event.plan.atRecord}` : '';
      return ['bad', `Consumer ${event.name} crashed${moment}.`];
    }
    case 'actor-failed':
      return ['bad', `${event.name} gave up: ${event.message}`];
    case 'finding-made': {
      const { verdict, subject } = event.finding;
      return [
        'bad',
        `The ledger found records ${VERDICTS[verdict]} in ${partitionName(event.finding)} (${subject.type} ${subject.name}).`,
      ];
    }
    default:
      return undefined;
  }
}
