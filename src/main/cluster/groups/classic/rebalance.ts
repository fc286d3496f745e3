import type { RebalanceTrigger } from '../../../../shared/events/coordinator.ts';
import { wordTrigger } from '../../../../shared/groups/trigger-words.ts';
import { ErrorCode } from '../../../protocol/errors.ts';
import { start, type Task } from '../../../runtime/task.ts';
import type { ClassicGroup } from './group.ts';
import { protocolOf } from './holdings.ts';
import { metadataOf, NO_BYTES, type ClassicMember, type JoinResponse, type SyncResponse } from './roster.ts';
import { WaitingRoom } from './waiting-room.ts';

/** Each phase has a deadline, and only one phase runs at a time. */
const PHASE = 'rebalance';
/** Members choose the rebalance timeout, and one of zero must not keep the broker spinning. */
const MIN_RECHECK_MS = 100;

export const joinRefusal = (errorCode: number, memberId = ''): JoinResponse => ({
  errorCode,
  memberId,
  protocolName: null,
  leader: '',
  members: [],
});

const syncRefusal = (errorCode: number): SyncResponse => ({ errorCode, assignment: NO_BYTES });

/** The two barriers of a classic rebalance: all members join, then all wait for their leader's assignment. */
export class Rebalance {
  readonly joins = new WaitingRoom(() => joinRefusal(ErrorCode.REBALANCE_IN_PROGRESS));
  readonly #syncs = new WaitingRoom(() => syncRefusal(ErrorCode.REBALANCE_IN_PROGRESS));
  readonly #group: ClassicGroup;
  readonly #unsynced = new Set<ClassicMember>();
  /** A group that was empty waits out a delay, since it cannot know who else will come (KIP-134). */
  #gathering = false;
  #assignedGeneration = -1;

  constructor(group: ClassicGroup) {
    this.#group = group;
  }

  isWaiting({ memberId }: ClassicMember): boolean {
    return this.joins.has(memberId) || this.#syncs.has(memberId);
  }

  dismiss(member: ClassicMember, errorCode: number): void {
    this.#unsynced.delete(member);
    this.joins.answer(member.memberId, joinRefusal(errorCode, member.memberId));
    this.#syncs.answer(member.memberId, syncRefusal(errorCode));
  }

  abandon(errorCode: number): void {
    this.joins.answerAll((memberId) => joinRefusal(errorCode, memberId));
    this.#syncs.answerAll(() => syncRefusal(errorCode));
  }

  /** Starts a rebalance, unless one is already waiting for members to join. */
  request(trigger: RebalanceTrigger): void {
    const group = this.#group;
    if (group.roster.size > 0) group.announceTrigger(trigger, protocolOf(group.roster.all()));
    if (group.state !== 'PreparingRebalance') {
      if (group.state === 'CompletingRebalance') this.#failSync(ErrorCode.REBALANCE_IN_PROGRESS);
      this.#unsynced.clear();
      this.#gathering = group.state === 'Empty';
      group.enter('PreparingRebalance', wordTrigger('en', trigger));
      if (this.#gathering) this.#gather(this.#timeoutMs);
      else group.deadlines.set(PHASE, this.#timeoutMs, () => this.#completeJoin());
    }
    this.completeIfAllJoined();
  }

  completeIfAllJoined(): void {
    const { state, roster, invited } = this.#group;
    if (state !== 'PreparingRebalance' || this.#gathering) return;
    if (this.joins.size === roster.size && invited.size === 0) this.#completeJoin();
  }

  /** The current generation, as a member is told of it. Only a leader needs the others' metadata. */
  joinResponse(memberId: string, withMembers = memberId === this.#group.leaderId): JoinResponse {
    const { generation, protocolType, protocol, leaderId, roster } = this.#group;
    return {
      generationId: generation,
      protocolType,
      protocolName: protocol,
      leader: leaderId ?? '',
      memberId,
      members: (withMembers ? roster.all() : []).map((member) => ({
        memberId: member.memberId,
        groupInstanceId: member.instanceId,
        metadata: metadataOf(member, protocol),
      })),
    };
  }

  *sync(member: ClassicMember, assignments: ReadonlyMap<string, Buffer>): Task<SyncResponse> {
    const group = this.#group;
    if (group.state === 'PreparingRebalance') return syncRefusal(ErrorCode.REBALANCE_IN_PROGRESS);
    this.#unsynced.delete(member);
    if (this.#unsynced.size === 0) group.deadlines.cancel(PHASE);
    if (group.state === 'Stable') return this.#syncResponse(member.memberId);
    return yield* this.#syncs.wait(member.memberId, () => {
      if (member.memberId === group.leaderId) start(this.#assign(assignments));
    });
  }

  get #timeoutMs(): number {
    return this.#group.roster.all().reduce((longest, each) => Math.max(longest, each.rebalanceTimeoutMs), 0);
  }

  /** Each delay in which someone new came is followed by another, up to the rebalance timeout. */
  #gather(remainingMs: number): void {
    const { deadlines, roster, shard } = this.#group;
    const delayMs = Math.min(shard.host.settings['group.initial.rebalance.delay.ms'], remainingMs);
    const known = new Set(roster.all());
    deadlines.set(PHASE, delayMs, () => {
      if (remainingMs > delayMs && roster.all().some((member) => !known.has(member)))
        this.#gather(remainingMs - delayMs);
      else this.#completeJoin();
    });
  }

  #completeJoin(): void {
    const group = this.#group;
    const { roster, deadlines } = group;
    deadlines.cancel(PHASE);
    this.#gathering = false;
    // A static member keeps its place for as long as its session lasts.
    for (const member of roster.all())
      if (member.instanceId === null && !this.joins.has(member.memberId))
        group.remove(member, 'rebalance-timeout');

    const members = roster.all();
    if (members.length > 0 && !this.joins.has(group.leaderId ?? '')) {
      const present = members.find(({ memberId }) => this.joins.has(memberId));
      if (!present)
        return deadlines.set(PHASE, Math.max(this.#timeoutMs, MIN_RECHECK_MS), () => this.#completeJoin());
      group.leaderId = present.memberId;
    }
    group.generation++;
    group.protocol = roster.electProtocol();
    if (members.length === 0) {
      group.enter('Empty', 'its last member is gone');
      // If this is lost, the next coordinator finds the old members, and lets their sessions run out.
      group.store();
      return;
    }
    group.enter('CompletingRebalance', 'its members have joined');
    for (const member of members) {
      this.#unsynced.add(member);
      group.keepAlive(member);
    }
    deadlines.set(PHASE, this.#timeoutMs, () => group.expel([...this.#unsynced], 'rebalance-timeout'));
    this.joins.answerAll((memberId) => this.joinResponse(memberId));
  }

  /** No member hears its assignment before the next coordinator is sure to know of it. */
  *#assign(assignments: ReadonlyMap<string, Buffer>): Task {
    const group = this.#group;
    const { generation } = group;
    // A leader that asks again waits for its first assignment, which the log already has.
    if (this.#assignedGeneration === generation) return;
    this.#assignedGeneration = generation;
    const assignmentOf = ({ memberId }: ClassicMember): Buffer => assignments.get(memberId) ?? NO_BYTES;
    const assigned = group.roster.all().map((member) => ({ ...member, assignment: assignmentOf(member) }));
    const errorCode = group.store(assigned) || (yield* group.shard.settled());
    if (group.closed || group.state !== 'CompletingRebalance' || group.generation !== generation) return;
    if (errorCode !== ErrorCode.NONE) {
      this.#failSync(errorCode);
      return this.request({ kind: 'not-stored' });
    }
    for (const member of group.roster.all()) member.assignment = assignmentOf(member);
    group.enter('Stable', 'its leader has assigned the partitions');
    this.#answerSyncs((memberId) => this.#syncResponse(memberId));
  }

  #failSync(errorCode: number): void {
    for (const member of this.#group.roster.all()) member.assignment = NO_BYTES;
    this.#answerSyncs(() => syncRefusal(errorCode));
  }

  #answerSyncs(responseFor: (memberId: string) => SyncResponse): void {
    for (const member of this.#group.roster.all())
      if (this.#syncs.has(member.memberId)) this.#group.keepAlive(member);
    this.#syncs.answerAll(responseFor);
  }

  #syncResponse(memberId: string): SyncResponse {
    const { protocolType, protocol, roster } = this.#group;
    return { protocolType, protocolName: protocol, assignment: roster.get(memberId)?.assignment ?? NO_BYTES };
  }
}
