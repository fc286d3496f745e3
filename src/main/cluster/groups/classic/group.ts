import type { GroupState } from '../../../../shared/cluster/groups.ts';
import type { LeaveReason } from '../../../../shared/events/coordinator.ts';
import { CONSUMER_PROTOCOL_TYPE, ConsumerProtocolSubscription } from '../../../protocol/consumer-protocol.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { tryStep } from '../../coordination/errors.ts';
import { departureOf, Group, type Committer, type MemberIdentity } from '../group.ts';
import type { GroupRecord } from '../records.ts';
import type { GroupShard } from '../shard.ts';
import { readEmbedded } from './embedded.ts';
import { assignedTo } from './holdings.ts';
import { Rebalance } from './rebalance.ts';
import { metadataOf, Roster, type ClassicMember } from './roster.ts';
import { membersOf, snapshotRecord, type ClassicSnapshot } from './snapshot.ts';

const sessionOf = (memberId: string): string => `session/${memberId}`;

/** A group whose members rebalance together and whose leader assigns. Only a finished rebalance is stored. */
export class ClassicGroup extends Group {
  readonly type = 'classic';
  readonly roster = new Roster();
  /** Clients that were given a member id and have yet to join with it (KIP-394). */
  readonly invited = new Set<string>();
  readonly rebalance = new Rebalance(this);
  protocolType: string;
  protocol: string | null;
  leaderId: string | null;
  generation: number;
  #state: GroupState;
  #stateSinceMs: number;

  constructor(shard: GroupShard, id: string, snapshot: ClassicSnapshot) {
    super(shard, id);
    this.protocolType = snapshot.protocolType;
    this.protocol = snapshot.protocol;
    this.leaderId = snapshot.leader;
    this.generation = snapshot.generation;
    this.#state = snapshot.members.length > 0 ? 'Stable' : 'Empty';
    this.#stateSinceMs = snapshot.currentStateTimestamp;
    for (const member of membersOf(snapshot)) this.roster.add(member);
  }

  get state(): GroupState {
    return this.#state;
  }

  enter(state: GroupState, reason: string): void {
    const previousState = this.#state;
    this.#state = state;
    this.#stateSinceMs = this.shard.host.process.wallMs();
    this.announceState(previousState, state, reason);
  }

  resume(): void {
    for (const member of this.roster.all()) this.keepAlive(member);
    if (this.roster.size > this.shard.host.settings['group.max.size'])
      this.rebalance.request({ kind: 'too-large' });
  }

  override close(errorCode: number): void {
    super.close(errorCode);
    this.rebalance.abandon(errorCode);
  }

  invite(memberId: string, sessionTimeoutMs: number): void {
    this.invited.add(memberId);
    this.deadlines.set(sessionOf(memberId), sessionTimeoutMs, () => {
      this.invited.delete(memberId);
      this.rebalance.completeIfAllJoined();
    });
  }

  /** A member that waits for its group cannot heartbeat; its session starts anew with the answer. */
  keepAlive(member: ClassicMember): void {
    this.deadlines.set(sessionOf(member.memberId), member.sessionTimeoutMs, () => {
      if (!this.rebalance.isWaiting(member)) this.expel([member], 'session-timeout');
    });
  }

  /** Throws KafkaError unless the sender is a member of this generation. */
  currentMember(identity: MemberIdentity, generation: number): ClassicMember {
    const member = this.roster.identify(identity);
    if (generation !== this.generation) throw new KafkaError(ErrorCode.ILLEGAL_GENERATION);
    return member;
  }

  add(member: ClassicMember): void {
    this.invited.delete(member.memberId);
    this.roster.add(member);
    this.leaderId ??= member.memberId;
    this.keepAlive(member);
    this.announceArrival(member);
  }

  remove(member: ClassicMember, reason: LeaveReason): void {
    this.roster.remove(member);
    if (this.leaderId === member.memberId) this.leaderId = this.roster.all()[0]?.memberId ?? null;
    this.deadlines.cancel(sessionOf(member.memberId));
    this.rebalance.dismiss(
      member,
      reason === 'replaced' ? ErrorCode.FENCED_INSTANCE_ID : ErrorCode.UNKNOWN_MEMBER_ID,
    );
    this.announceDeparture(member, reason, member.rebalanceTimeoutMs);
  }

  /** Removes the members, and has the rest share out their partitions. */
  expel(members: readonly ClassicMember[], reason: LeaveReason): void {
    for (const member of members) this.remove(member, reason);
    if (members.length > 0) this.rebalance.request(departureOf(members, reason));
  }

  heartbeat(identity: MemberIdentity, generation: number): number {
    this.keepAlive(this.currentMember(identity, generation));
    return this.#state === 'PreparingRebalance' ? ErrorCode.REBALANCE_IN_PROGRESS : ErrorCode.NONE;
  }

  /** Returns an error code for each. An administrator names a static member by its instance id alone. */
  leave(identities: readonly MemberIdentity[]): number[] {
    const leaving = new Set<ClassicMember>();
    const errorCodes = identities.map(({ memberId, instanceId }) =>
      tryStep(() => {
        if (this.invited.delete(memberId)) return;
        const named = memberId === '' ? this.roster.staticMember(instanceId) : undefined;
        leaving.add(named ?? this.roster.identify({ memberId, instanceId }));
      }),
    );
    this.expel([...leaving], 'left');
    this.rebalance.completeIfAllJoined();
    return errorCodes;
  }

  admitCommit(committer: Committer): undefined {
    const { memberId, instanceId, generation, transactional } = committer;
    // Producers from before KIP-447 do not say which member they commit for.
    if (transactional && generation < 0 && memberId === '' && instanceId === null) return;
    const member = this.currentMember(committer, generation);
    if (transactional) return;
    if (this.#state === 'CompletingRebalance') throw new KafkaError(ErrorCode.REBALANCE_IN_PROGRESS);
    this.keepAlive(member);
  }

  /** While it cannot be known what consumers read, every topic counts. */
  subscription(): (topic: string) => boolean {
    if (this.protocolType !== CONSUMER_PROTOCOL_TYPE) return () => false;
    const subscriptions = this.roster
      .all()
      .map((member) => readEmbedded(ConsumerProtocolSubscription, metadataOf(member, this.protocol)));
    const topics = new Set(subscriptions.flatMap((subscription) => subscription?.topics ?? []));
    return subscriptions.includes(undefined) ? () => true : (topic) => topics.has(topic);
  }

  idleSinceMs(commitTimeMs: number): number | undefined {
    if (this.protocolType === '') return commitTimeMs;
    if (this.#state === 'Empty') return this.#stateSinceMs;
    const knowsItsTopics = this.#state === 'Stable' && this.protocolType === CONSUMER_PROTOCOL_TYPE;
    return knowsItsTopics ? commitTimeMs : undefined;
  }

  /** Writes the group as it is, or as it will be with these members. Returns an error code. */
  store(members = this.roster.all(), leader = this.leaderId): number {
    const { protocolType, generation, protocol } = this;
    const group = { protocolType, generation, protocol, leader, currentStateTimestamp: this.#stateSinceMs };
    return this.shard.tryWrite([snapshotRecord(this.id, group, members)]);
  }

  tombstones(): GroupRecord[] {
    return [{ type: 'classicGroup', key: { groupId: this.id }, value: null }];
  }

  summary() {
    const members = this.roster.all().map((member) => {
      const { memberId, instanceId, clientId } = member;
      return { memberId, instanceId, clientId, assignment: assignedTo(member, this.protocolType) };
    });
    return { assignor: this.protocol ?? '', members };
  }
}
