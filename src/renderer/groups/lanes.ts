import type { MemberInRebalance, Rebalance } from '../../shared/groups/rebalances.ts';
import { formatDuration } from '../ui/format.ts';
import { t } from './words.ts';

type Activity = keyof typeof t.activities;

/** A stretch of one member's time, as fractions of the rebalance. */
interface Stretch {
  from: number;
  to: number;
  activity: Activity;
}

export interface Lane {
  memberId: string;
  name: string;
  stretches: Stretch[];
  /** Partitions before and after. */
  change: string;
  outcome: string;
  isPaused: boolean;
}

/** A little is drawn before and after, to show how each member went in and came out. */
const MARGIN = 0.06;

export function lanesOf({ members, startedAtMs, endedAtMs }: Rebalance, nowMs: number): Lane[] {
  const spanMs = Math.max(1, (endedAtMs ?? nowMs) - startedAtMs);
  const fractionAt = (atMs: number): number =>
    MARGIN + (1 - 2 * MARGIN) * Math.min(1, (atMs - startedAtMs) / spanMs);
  return members.map((member) => {
    const { memberId, name, steps } = member;
    const before = steps[0]?.count ?? 0;
    const stretches = steps.flatMap(({ atMs, count }, index): Stretch[] => {
      const next = steps[index + 1];
      const activity = count === 0 ? 'stopped' : (count ?? 0) < before ? 'fewer' : 'reading';
      const range = { from: index === 0 ? 0 : fractionAt(atMs), to: next ? fractionAt(next.atMs) : 1 };
      return count === null ? [] : [{ ...range, activity }];
    });
    const change = `${before} → ${steps.at(-1)?.count ?? 0}`;
    return {
      memberId,
      name,
      stretches,
      change,
      outcome: outcomeOf(member, endedAtMs !== null),
      isPaused: hasPaused(member),
    };
  });
}

/** A pause can be shorter than the millisecond that it is counted in. */
function hasPaused({ steps }: MemberInRebalance): boolean {
  return steps.some(({ count }, index) => count === 0 && steps[index - 1]?.count && steps[index + 1]?.count);
}

function outcomeOf(member: MemberInRebalance, isOver: boolean): string {
  const { steps, pauseMs } = member;
  const count = steps.at(-1)?.count;
  if (count === null) return t.fates.left;
  if (count === 0) return isOver ? t.fates.idle : t.fates.waiting;
  if (hasPaused(member)) return t.paused(pauseMs > 0 ? formatDuration(pauseMs) : `< ${formatDuration(1)}`);
  return steps[0]?.count === null ? t.fates.joined : t.fates.kept;
}
