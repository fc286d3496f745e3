import type { RebalanceProtocol, RebalanceTrigger } from '../events/coordinator.ts';

/** From `atMs` until its next step, a member held this many partitions. Null: it was no member. */
interface HoldingStep {
  atMs: number;
  count: number | null;
}

export interface MemberInRebalance {
  memberId: string;
  name: string;
  /** The first tells how things stood before the rebalance. */
  steps: HoldingStep[];
  /** From giving up its last partition to getting one again. A newcomer has no pause, nor has one left idle. */
  pauseMs: number;
}

/** One reshuffle of a group, as its coordinator saw it. Times are on the world's wall clock. */
export interface Rebalance {
  id: number;
  protocol: RebalanceProtocol;
  /** The first set it off, and the others came while it ran. */
  triggers: RebalanceTrigger[];
  startedAtMs: number;
  endedAtMs: number | null;
  /** The generation, or group epoch, that it has reached. */
  generation: number;
  /** A cooperative rebalance that moves a partition takes two. */
  rounds: number;
  members: MemberInRebalance[];
  /** Partitions that were without a reader for a while, and those of them that got another reader. */
  stoppedPartitions: number;
  movedPartitions: number;
  /** The time without a reader, summed over those partitions. */
  unreadMs: number;
}

/** Sums over every rebalance since the cluster was opened. */
export interface RebalanceTotals {
  count: number;
  rounds: number;
  isRunning: boolean;
  /** How often a member paused, for how long in all, and the longest pause. */
  pauses: number;
  pauseMs: number;
  longestPauseMs: number;
  stoppedPartitions: number;
  movedPartitions: number;
  unreadMs: number;
  lastTrigger: RebalanceTrigger['kind'] | null;
}
