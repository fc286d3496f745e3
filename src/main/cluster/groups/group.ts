import type { GroupState, GroupStatus, GroupType } from '../../../shared/cluster/groups.ts';
import type {
  LeaveReason,
  MemberRef,
  RebalanceProtocol,
  RebalanceTrigger,
} from '../../../shared/events/coordinator.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';
import { Deadlines } from '../coordination/deadlines.ts';
import type { RequestContext } from '../requests/handler.ts';
import type { GroupRecord } from './records.ts';
import type { GroupShard } from './shard.ts';

/** How a request names a member. */
export interface MemberIdentity {
  readonly memberId: string;
  readonly instanceId: string | null;
}

export interface Committer extends MemberIdentity {
  /** Or the member epoch. Negative from a client that is no member. */
  readonly generation: number;
  readonly transactional: boolean;
  readonly version: number;
}

export interface Requester {
  readonly version: number;
  readonly clientId: string;
  readonly clientHost: string;
}

/** Kafka shows a host as Java prints an address, after a slash. */
export function requesterOf({ version, clientId, clientHost }: RequestContext): Requester {
  return { version, clientId, clientHost: `/${clientHost}` };
}

type Member = Omit<MemberRef, 'groupId'>;

export const nameOf = ({ instanceId, clientId, memberId }: Member): string =>
  instanceId ?? (clientId || memberId);

export const departureOf = (members: readonly Member[], kind: LeaveReason): RebalanceTrigger => ({
  kind,
  members: members.map(nameOf),
});

/** What offsets and administration need of a group, whichever protocol it speaks. */
export abstract class Group {
  readonly shard: GroupShard;
  readonly id: string;
  readonly deadlines: Deadlines;
  #closed = false;

  constructor(shard: GroupShard, id: string) {
    this.shard = shard;
    this.id = id;
    this.deadlines = new Deadlines(shard.host.process);
  }

  abstract readonly type: GroupType;
  abstract readonly state: GroupState;
  abstract readonly generation: number;
  abstract readonly protocolType: string;

  /** Starts the timers of a group that was built from records. */
  abstract resume(): void;
  /** Throws KafkaError if the client may not commit. May return a check that each partition must pass too. */
  abstract admitCommit(committer: Committer): ((topicId: string, partition: number) => void) | undefined;
  /** Tells the topics in use, whose offsets neither expire nor can be deleted. */
  abstract subscription(): (topic: string) => boolean;
  /** When the retention of an offset began; undefined while the group keeps all of its offsets. */
  abstract idleSinceMs(commitTimeMs: number): number | undefined;
  /** The records that delete the group, but not its offsets. */
  abstract tombstones(): GroupRecord[];
  abstract summary(): Pick<GroupStatus, 'assignor' | 'members'>;

  /** Its shard has resigned, or another group has taken its place. */
  get closed(): boolean {
    return this.#closed;
  }

  /** Stops its timers, and answers the members that wait with this error. */
  close(_errorCode: number): void {
    this.#closed = true;
    this.deadlines.clear();
  }

  announceArrival(member: Member): void {
    this.shard.announce({ type: 'member-joined', member: this.#refOf(member) });
  }

  announceDeparture(member: Member, reason: LeaveReason, rebalanceTimeoutMs: number): void {
    this.shard.announce({ type: 'member-left', member: this.#refOf(member), reason, rebalanceTimeoutMs });
  }

  announceTrigger(trigger: RebalanceTrigger, protocol: RebalanceProtocol): void {
    const { id: groupId, generation } = this;
    this.shard.announce({ type: 'rebalance-triggered', groupId, trigger, protocol, generation });
  }

  announceHoldings(
    member: Member,
    holdings: { step: 'joining' | 'assigned'; partitions: TopicPartition[]; protocol: RebalanceProtocol },
  ): void {
    this.shard.announce({
      type: 'holdings-changed',
      member: this.#refOf(member),
      state: this.state,
      ...holdings,
    });
  }

  announceDeletion(reason: string): void {
    this.announceState('Empty', 'Dead', reason);
  }

  protected announceState(previousState: GroupState, state: GroupState, reason: string): void {
    const { id: groupId, generation } = this;
    this.shard.announce({ type: 'group-state-changed', groupId, state, previousState, generation, reason });
  }

  #refOf({ memberId, instanceId, clientId }: Member): MemberRef {
    return { groupId: this.id, memberId, instanceId, clientId };
  }
}
