import type { ReplicationEvent } from '../../../shared/events/cluster.ts';
import type { CommittedOffset, GroupEvent } from '../../../shared/events/coordinator.ts';
import type { Cause } from '../../../shared/ledger/causes.ts';
import type { Clock } from '../../runtime/clock.ts';
import { rangesOf } from '../history.ts';
import type { PartitionLedger } from '../partition.ts';
import { between } from '../spans.ts';
import {
  emptyFollowing,
  hasVerdicts,
  noteDue,
  noteFetched,
  noteJumped,
  noteLapse,
  noteMovedBack,
  noteProgress,
  type Following,
  type Lapse,
} from './following.ts';
import type { Link } from './links.ts';
import { Owner, type Stream } from './streams.ts';

const MAX_STREAMS = 64;
const MAX_GROUPS = 200;
const LINGER_MS = 30_000;

type Fetch = ReplicationEvent & { type: 'records-fetched' };
type Member = (GroupEvent & { type: 'member-left' })['member'];

interface Seat {
  owner?: Owner | undefined;
  /** It may go on fetching until it learns that it was removed. */
  former?: { owner: Owner; untilMs: number };
  /** Of the group's last commit in this run of Brokerlab. */
  committed?: { offset: number; atMs: number };
  /** When the committed offset last moved. A client may commit one offset again and again. */
  advancedAtMs?: number;
  lapse?: Lapse;
}

/** Works out which of one partition's fetches by outside clients were for which group. See docs/ledger.md. */
export class OutsideReaders {
  readonly #clock: Clock;
  readonly #partition: PartitionLedger;
  /** The newest of each connection, oldest first. */
  readonly #streams = new Map<Link, Stream>();
  readonly #seats = new Map<string, Seat>();

  constructor(clock: Clock, partition: PartitionLedger) {
    this.#clock = clock;
    this.#partition = partition;
  }

  get hasStreams(): boolean {
    return this.#streams.size > 0;
  }

  onOffsetFetched({ groupId, memberId, clientId }: Member, link: Link, committed: number): void {
    const { history, writes } = this.#partition;
    const { logStartOffset } = history.facts;
    const { highWatermark } = writes.facts.progress;
    const floorOffset = this.#find(groupId)?.due[0]?.startOffset ?? 0;
    const start = { committed, logStartOffset, highWatermark, floorOffset, atMs: this.#clock.nowMs() };
    const seat = this.#seat(groupId);
    if (seat.owner?.memberId === memberId) Object.assign(seat.owner, { link, start });
    else seat.owner = new Owner(memberId, clientId, link, start);
  }

  onFetched(fetch: Fetch, link: Link): void {
    const nowMs = this.#clock.nowMs();
    const known = this.#streams.get(link);
    const goesOn = known?.nextOffset === fetch.startOffset;
    const stream = this.#extend(known, fetch, link, nowMs);
    if (this.#seats.size === 0) return;

    if (!goesOn) this.#noteClaimants(stream, fetch.startOffset, nowMs);
    const owners = [...this.#seats.values()].flatMap(({ owner }) => owner ?? []);
    const expecting = owners.filter(
      (owner) => (owner.isWaiting || !goesOn) && owner.expects(stream, fetch.startOffset, nowMs),
    );
    const waiting = expecting.filter(({ isWaiting }) => isWaiting);
    if (stream !== known && waiting.length === 0) for (const owner of owners) owner.follow(stream);
    const adopters = waiting.length > 0 ? waiting : expecting;
    for (const owner of adopters) owner.adopt(stream, fetch.startOffset, nowMs);

    for (const [group, { owner }] of this.#seats) {
      const fromOffset = owner?.fromOffsetOf(stream);
      if (!owner || fromOffset === undefined) continue;
      stream.groups.add(group);
      if (waiting.includes(owner)) this.#onStarted(group, owner, fromOffset);
      this.#onDelivered(group, owner, fetch);
    }
  }

  /** A member that leaves in good order may have had records that it never gave to its application. */
  onLeft({ member, reason, rebalanceTimeoutMs }: GroupEvent & { type: 'member-left' }): void {
    const seat = this.#seats.get(member.groupId);
    if (seat?.owner?.memberId !== member.memberId) return;
    const { owner } = seat;
    const nowMs = this.#clock.nowMs();
    const fetched = owner.fetched(nowMs);
    if (reason !== 'left') seat.former = { owner, untilMs: nowMs + LINGER_MS };
    seat.owner = undefined;
    // A static member says nothing when it closes, so a clean end looks like a crash.
    if (!fetched || reason === 'replaced' || member.instanceId !== null) return;
    const startOffset = Math.max(fetched.startOffset, seat.committed?.offset ?? 0);
    const ranges = between(rangesOf(this.#partition.history.facts.epochs), startOffset, fetched.endOffset);
    if (ranges.length === 0) return;
    const delivered: Cause = { type: 'delivered', clientId: member.clientId };
    if (reason !== 'left')
      return noteDue(this.#edit(member.groupId), ranges, [delivered, { type: 'member-expelled', reason }]);
    if (nowMs - Math.max(owner.start.atMs, seat.advancedAtMs ?? 0) < rebalanceTimeoutMs) return;
    const causes: Cause[] = [delivered, { type: 'member-lapsed', timeoutMs: rebalanceTimeoutMs }];
    seat.lapse = { link: owner.link, ranges, causes };
  }

  /** A member of the group has been given a partition, this one or another. */
  onReturned(group: string, link: Link): void {
    const seat = this.#seats.get(group);
    if (seat?.lapse?.link !== link) return;
    noteLapse(this.#edit(group), this.#partition.log, seat.lapse, seat.committed?.offset ?? 0);
    delete seat.lapse;
  }

  onCommitted(
    { groupId, clientId, standalone }: GroupEvent & { type: 'offsets-committed' },
    committed: CommittedOffset,
  ): void {
    const { offset, previousOffset: from } = committed;
    const { log } = this.#partition;
    const nowMs = this.#clock.nowMs();
    const seat = this.#seat(groupId);
    const isMove = standalone && from >= 0 && !this.#isOwnCommit(groupId, clientId, offset);
    seat.committed = { offset, atMs: nowMs };
    if (offset === from) return;
    seat.advancedAtMs = nowMs;
    if (!standalone) {
      const fetched = seat.owner?.fetched(nowMs);
      const sinceCommit = fetched && { ...fetched, startOffset: Math.max(fetched.startOffset, from) };
      noteProgress(this.#edit(groupId), log, offset, sinceCommit);
    } else if (offset < from) {
      if (this.#find(groupId)) noteMovedBack(this.#edit(groupId), offset, from);
    } else if (isMove) {
      this.#noteExpired(groupId, from, offset);
      const causes: Cause[] = [{ type: 'commit-moved-forward', from, offset }];
      noteJumped(
        this.#edit(groupId),
        log,
        { startOffset: from, endOffset: offset },
        { causes, cure: 'seek-with-care' },
      );
    } else if (this.#find(groupId)?.subscribes) this.#edit(groupId).subscribes = false;
  }

  /** A new group of that name owes nothing to the old one. */
  onOffsetRemoved(group: string): void {
    delete this.#seats.get(group)?.committed;
    delete this.#seats.get(group)?.lapse;
    if (this.#find(group)) Object.assign(this.#edit(group), { subscribes: false, read: [], due: [] });
  }

  #extend(
    known: Stream | undefined,
    { clientId, startOffset, endOffset }: Fetch,
    link: Link,
    nowMs: number,
  ): Stream {
    const isWithin = known && startOffset >= known.startOffset && startOffset <= known.endOffset;
    const stream = isWithin
      ? known
      : { clientId, link, startOffset, endOffset, nextOffset: 0, fetchedAtMs: 0, groups: new Set<string>() };
    stream.endOffset = Math.max(stream.endOffset, endOffset);
    stream.nextOffset = endOffset;
    stream.fetchedAtMs = nowMs;
    if (stream === known) return stream;
    this.#streams.set(link, stream);
    if (this.#streams.size > MAX_STREAMS) {
      const [idlest] = [...this.#streams.values()].sort((a, b) => a.fetchedAtMs - b.fetchedAtMs);
      this.#streams.delete(idlest?.link ?? link);
    }
    return stream;
  }

  #noteClaimants(stream: Stream, offset: number, nowMs: number): void {
    for (const [group, { owner, former }] of this.#seats) {
      const lingers = former && nowMs < former.untilMs && former.owner.mayOwn(stream, offset);
      if (lingers || owner?.mayOwn(stream, offset)) stream.groups.add(group);
    }
  }

  /** Retention may have overtaken the group's offset, which leaves the start to auto.offset.reset. */
  #onStarted(group: string, { clientId, start }: Owner, offset: number): void {
    if (start.committed < 0 || offset <= start.committed) return;
    const resumed: Cause = { type: 'resumed', consumer: clientId, offset, resumption: 'out-of-range' };
    this.#noteExpired(group, start.committed, offset, resumed);
    const range = { startOffset: start.committed, endOffset: offset };
    noteJumped(this.#edit(group), this.#partition.log, range, { causes: [resumed], cure: 'reset-earliest' });
  }

  #noteExpired(group: string, startOffset: number, offset: number, ...sequel: Cause[]): void {
    const { log } = this.#partition;
    const range = { startOffset, endOffset: Math.min(offset, log.history.logStartOffset) };
    noteJumped(this.#edit(group), log, range, {
      causes: [{ type: 'removed-unread' }, ...sequel],
      cure: 'longer-retention',
    });
  }

  #onDelivered(group: string, owner: Owner, { startOffset }: Fetch): void {
    const following = this.#find(group);
    const seat = this.#seats.get(group);
    if (seat?.lapse?.link.closedAtMs !== undefined) delete seat.lapse;
    const lapse = seat?.lapse;
    const isAffected =
      lapse || following?.due.length || following?.skipped.some(({ endOffset }) => endOffset > startOffset);
    const fetched = isAffected && owner.fetched(this.#clock.nowMs());
    if (!fetched) return;
    if (lapse) lapse.taken = { range: fetched, clientId: owner.clientId };
    noteFetched(this.#edit(group), this.#partition.log, fetched, owner.clientId);
  }

  /** A consumer that assigns its own partitions commits as a tool does. Only its fetches tell them apart. */
  #isOwnCommit(group: string, clientId: string, offset: number): boolean {
    const streams = [...this.#streams.values()];
    const own = streams.filter((stream) => stream.clientId === clientId);
    if (own.some(({ link }) => link.closedAtMs === undefined)) return true;
    const sinceMs = this.#seats.get(group)?.committed?.atMs;
    if (this.#find(group)?.subscribes) return false;
    if (sinceMs === undefined || own.some(({ endOffset }) => endOffset >= offset)) return true;
    return streams.some(({ fetchedAtMs }) => fetchedAtMs >= sinceMs);
  }

  #seat(group: string): Seat {
    let seat = this.#seats.get(group);
    if (seat) return seat;
    const idle = this.#seats.size >= MAX_GROUPS && this.#seats.entries().find(([, { owner }]) => !owner);
    if (idle) this.#seats.delete(idle[0]);
    this.#seats.set(group, (seat = {}));
    return seat;
  }

  #find(group: string): Following | undefined {
    return this.#partition.outside.facts.groups.find((following) => following.group === group);
  }

  #edit(group: string): Following {
    const { groups } = this.#partition.outside.edit();
    let following = this.#find(group);
    if (following) return following;
    const idle = groups.length >= MAX_GROUPS ? groups.findIndex((other) => !hasVerdicts(other)) : -1;
    if (idle !== -1) groups.splice(idle, 1);
    groups.push((following = emptyFollowing(group)));
    return following;
  }
}
