import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import type { ClusterStatus } from '../../../shared/cluster/status.ts';
import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { Rebalance } from '../../../shared/groups/rebalances.ts';
import type { LagSample, WatchedGroup } from '../../../shared/groups/status.ts';
import { isInternalTopic } from '../../cluster/metadata/internal-topics.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import { CONSUMER_PROTOCOL_TYPE } from '../../protocol/consumer-protocol.ts';
import type { Clock } from '../../runtime/clock.ts';
import { LagHistory } from './lag-history.ts';
import { backlogsOf, lagOf, totalOf, type LagSource } from './lag.ts';
import { NO_REBALANCES, RebalanceLog } from './rebalance-log.ts';

const SAMPLE_MS = 1000;
const MAX_GROUPS = 200;

interface Past {
  readonly lag: LagHistory;
  readonly log: RebalanceLog;
}

/** The past of every group, built in or outside, since the cluster was opened. */
export class GroupWatch {
  readonly #clock: Clock;
  /** The one that had news last comes last. */
  readonly #groups = new Map<string, Past>();
  #cluster: LagSource | undefined;
  #isSampleDue = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Events come before the cluster is open; samples are taken only after. */
  attach(cluster: LagSource): void {
    this.#cluster = cluster;
  }

  observe(event: ClusterEvent): void {
    if (!this.#isSampleDue && movesLag(event)) this.#sampleSoon();
    switch (event.type) {
      case 'rebalance-triggered':
        return this.#pastOf(event.groupId).log.onTrigger(event, this.#nowMs);
      case 'holdings-changed':
        return this.#pastOf(event.member.groupId).log.onHoldings(event, this.#nowMs);
      case 'member-left':
        return this.#pastOf(event.member.groupId).log.onDeparture(event.member, this.#nowMs);
      case 'group-state-changed':
        if (event.state === 'Dead') this.#groups.delete(event.groupId);
        else this.#pastOf(event.groupId).log.onState(event, this.#nowMs);
        return;
      default:
    }
  }

  statuses(groups: readonly GroupStatus[], status: ClusterStatus, ledger?: Ledger): WatchedGroup[] {
    const topics = new Map(status.topics.map((topic) => [topic.name, topic]));
    const backlogs = this.#cluster ? backlogsOf(this.#cluster, groups) : [];
    return groups.map((group, index) => {
      const past = this.#groups.get(group.groupId);
      const totalLag = totalOf(backlogs[index] ?? []);
      const isDealt = group.state === 'Stable' && group.protocolType === CONSUMER_PROTOCOL_TYPE;
      return {
        ...group,
        idleMembers: isDealt ? group.members.filter(({ assignment }) => assignment.length === 0).length : 0,
        lag: lagOf(group.groupId, backlogs[index] ?? [], topics, ledger),
        totalLag,
        peakLag: Math.max(totalLag, past?.lag.peak ?? 0),
        rebalances: { ...(past?.log.totals ?? NO_REBALANCES) },
      };
    });
  }

  rebalancesOf(groupId: string): Rebalance[] {
    return structuredClone(this.#groups.get(groupId)?.log.rebalances ?? []);
  }

  lagHistoryOf(groupId: string): LagSample[] {
    return [...(this.#groups.get(groupId)?.lag.samples ?? [])];
  }

  get #nowMs(): number {
    return Math.floor(this.#clock.wallMs());
  }

  /** No timer runs while nothing moves, so an idle cluster is never sampled. */
  #sampleSoon(): void {
    this.#isSampleDue = true;
    this.#clock.after(SAMPLE_MS, () => {
      this.#isSampleDue = false;
      if (this.#cluster) this.sample(this.#cluster);
    });
  }

  /** For a cluster that sends no events, whoever polls it calls this. */
  sample(cluster: LagSource): void {
    const groups = cluster.groups().slice(0, MAX_GROUPS);
    const backlogs = backlogsOf(cluster, groups);
    groups.forEach((group, index) => {
      const { log, lag } = this.#pastOf(group.groupId);
      log.compareWith(group, this.#nowMs);
      const ofGroup = backlogs[index] ?? [];
      if (
        ofGroup.length > 0 &&
        ofGroup.every(({ count }) => count.state === 'exact' || count.state === 'offsets')
      )
        lag.add(this.#nowMs, totalOf(ofGroup));
    });
    if (backlogs.flat().some(({ count }) => count.state === 'counting')) this.#sampleSoon();
  }

  #pastOf(groupId: string): Past {
    const past = this.#groups.get(groupId) ?? { lag: new LagHistory(), log: new RebalanceLog() };
    this.#groups.delete(groupId);
    this.#groups.set(groupId, past);
    if (this.#groups.size > MAX_GROUPS) this.#groups.delete(this.#groups.keys().next().value ?? '');
    return past;
  }
}

function movesLag(event: ClusterEvent): boolean {
  switch (event.type) {
    case 'high-watermark-advanced':
    case 'leadership-taken':
      return !isInternalTopic(event.replica.topic);
    case 'offsets-committed':
      // An idle consumer commits the same offsets over and over.
      return event.offsets.some(({ offset, previousOffset }) => offset !== previousOffset);
    case 'holdings-changed':
    case 'offsets-removed':
    case 'segments-deleted':
    case 'log-cleaned':
      return true;
    default:
      return false;
  }
}
