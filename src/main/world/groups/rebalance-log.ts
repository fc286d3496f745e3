import type { GroupState, GroupStatus } from '../../../shared/cluster/groups.ts';
import type { GroupEvent, MemberRef } from '../../../shared/events/coordinator.ts';
import type { MemberInRebalance, Rebalance, RebalanceTotals } from '../../../shared/groups/rebalances.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { nameOf } from '../../cluster/groups/group.ts';

type EventOf<Type> = GroupEvent & { type: Type };

const MAX_REBALANCES = 50;
const MAX_TRIGGERS = 20;
/** A storm may never end its rebalance. Past these it is still counted, but no longer drawn. */
const MAX_MEMBERS = 200;
const MAX_STEPS = 40;

/** A member as the coordinator last saw it. */
interface Seat {
  readonly member: MemberRef;
  held: ReadonlySet<string>;
  /** It has joined, and has yet to fetch its assignment. */
  isWaiting: boolean;
  /** A cooperative member that was told to give partitions up, for which it will start a second round. */
  owesJoin: boolean;
  pausedAtMs?: number | undefined;
}

/** Folds one group's events into rebalances. It claims only what the coordinator saw. */
export class RebalanceLog {
  readonly rebalances: Rebalance[] = [];
  readonly totals: RebalanceTotals = { ...NO_REBALANCES };
  readonly #seats = new Map<string, Seat>();
  /** The partitions without a reader: since when, and who had them. */
  readonly #released = new Map<string, { atMs: number; by: string }>();
  readonly #stopped = new Set<string>();
  #running: Rebalance | undefined;

  onTrigger({ trigger, generation, protocol }: EventOf<'rebalance-triggered'>, nowMs: number): void {
    const running = this.#running;
    if (!running) return this.#begin({ triggers: [trigger], generation, protocol, startedAtMs: nowMs });
    // Members that join again only answer the call.
    if (trigger.kind === 'rejoined' || running.triggers.length === MAX_TRIGGERS) return;
    running.triggers.push(trigger);
  }

  onState({ state, generation }: EventOf<'group-state-changed'>, nowMs: number): void {
    const running = this.#running;
    if (!running) return;
    running.generation = generation;
    if (state === 'CompletingRebalance' || state === 'Assigning') {
      running.rounds++;
      this.totals.rounds++;
    }
    this.#endIfSettled(state, nowMs);
  }

  onHoldings(
    { member, partitions, step, state, protocol }: EventOf<'holdings-changed'>,
    nowMs: number,
  ): void {
    const seat = this.#seats.get(member.memberId) ?? this.#seat(member);
    const held = new Set(partitions.map(partitionName));
    seat.isWaiting = step === 'joining';
    seat.owesJoin = protocol === 'cooperative' && step === 'assigned' && !seat.held.isSubsetOf(held);
    if (this.#running) this.#running.protocol = protocol;
    this.#hold(seat, held, nowMs);
    this.#draw(seat, held.size, nowMs);
    // A KIP-848 member's step is told before the state that it leads to.
    if (protocol !== 'consumer') this.#endIfSettled(state, nowMs);
  }

  onDeparture({ memberId }: MemberRef, nowMs: number): void {
    const seat = this.#seats.get(memberId);
    if (!seat) return;
    this.#hold(seat, new Set(), nowMs);
    this.#draw(seat, null, nowMs);
    this.#seats.delete(memberId);
  }

  /** No event tells of the members that a reopened cluster had, or of a newcomer that a new coordinator never knew. */
  compareWith({ groupId, type, state, members }: GroupStatus, nowMs: number): void {
    // What is shown of a KIP-848 group trails its events, until they are replicated.
    if (this.#running && type === 'consumer') return;
    const known = new Set(members.map(({ memberId }) => memberId));
    for (const { member } of this.#seats.values())
      if (!known.has(member.memberId)) this.onDeparture(member, nowMs);
    if (this.#running) return this.#endIfSettled(state, nowMs);
    for (const { assignment, ...member } of members)
      if (!this.#seats.has(member.memberId))
        this.#seat({ groupId, ...member }).held = new Set(assignment.map(partitionName));
  }

  #seat(member: MemberRef): Seat {
    const seat = { member, held: new Set<string>(), isWaiting: false, owesJoin: false };
    this.#seats.set(member.memberId, seat);
    return seat;
  }

  #begin(start: Pick<Rebalance, 'triggers' | 'generation' | 'protocol' | 'startedAtMs'>): void {
    const { totals, rebalances } = this;
    const counts = { rounds: 0, stoppedPartitions: 0, movedPartitions: 0, unreadMs: 0 };
    this.#running = { id: ++totals.count, ...start, ...counts, endedAtMs: null, members: [] };
    totals.isRunning = true;
    totals.lastTrigger = start.triggers[0]?.kind ?? null;
    if (rebalances.push(this.#running) > MAX_REBALANCES) rebalances.shift();
    for (const seat of this.#seats.values()) {
      seat.pausedAtMs = undefined;
      this.#rowOf(seat, seat.held.size);
    }
  }

  #endIfSettled(state: GroupState, nowMs: number): void {
    const isSettled = this.#seats.values().every(({ isWaiting, owesJoin }) => !isWaiting && !owesJoin);
    if (!this.#running || !(state === 'Empty' || (state === 'Stable' && isSettled))) return;
    this.#running.endedAtMs = nowMs;
    this.#running = undefined;
    this.totals.isRunning = false;
    this.#released.clear();
    this.#stopped.clear();
  }

  #hold(seat: Seat, held: ReadonlySet<string>, nowMs: number): void {
    const reader = seat.member.instanceId ?? seat.member.memberId;
    for (const name of seat.held.difference(held)) this.#released.set(name, { atMs: nowMs, by: reader });
    for (const name of held.difference(seat.held)) this.#take(name, reader, nowMs);
    if (held.size === 0 && seat.held.size > 0) seat.pausedAtMs = nowMs;
    else if (held.size > 0) this.#resume(seat, nowMs);
    seat.held = held;
  }

  #take(name: string, reader: string, nowMs: number): void {
    const [released, running] = [this.#released.get(name), this.#running];
    this.#released.delete(name);
    if (!released || !running) return;
    for (const sums of [running, this.totals]) {
      sums.unreadMs += nowMs - Math.max(released.atMs, running.startedAtMs);
      if (!this.#stopped.has(name)) sums.stoppedPartitions++;
      if (released.by !== reader) sums.movedPartitions++;
    }
    this.#stopped.add(name);
  }

  #resume(seat: Seat, nowMs: number): void {
    const { totals } = this;
    const { pausedAtMs } = seat;
    seat.pausedAtMs = undefined;
    if (pausedAtMs === undefined || !this.#running) return;
    const pauseMs = nowMs - pausedAtMs;
    totals.pauses++;
    totals.pauseMs += pauseMs;
    totals.longestPauseMs = Math.max(totals.longestPauseMs, pauseMs);
    const row = this.#rowOf(seat, null);
    if (row) row.pauseMs += pauseMs;
  }

  #draw(seat: Seat, count: number | null, atMs: number): void {
    const steps = this.#rowOf(seat, null)?.steps;
    if (!steps || steps.at(-1)?.count === count) return;
    steps[Math.min(steps.length, MAX_STEPS)] = { atMs, count };
  }

  #rowOf({ member }: Seat, countBefore: number | null): MemberInRebalance | undefined {
    if (!this.#running) return undefined;
    const { members, startedAtMs: atMs } = this.#running;
    const { memberId } = member;
    const known = members.find((row) => row.memberId === memberId);
    if (known || members.length === MAX_MEMBERS) return known;
    members.push({ memberId, name: nameOf(member), steps: [{ atMs, count: countBefore }], pauseMs: 0 });
    return members.at(-1);
  }
}

export const NO_REBALANCES: Readonly<RebalanceTotals> = {
  count: 0,
  rounds: 0,
  isRunning: false,
  pauses: 0,
  pauseMs: 0,
  longestPauseMs: 0,
  stoppedPartitions: 0,
  movedPartitions: 0,
  unreadMs: 0,
  lastTrigger: null,
};
