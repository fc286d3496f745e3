import { partitionName, type TopicPartition } from '../topic-partition.ts';
import { UserError } from '../user-error.ts';

/** A goal once a time has been looked up in the log. */
export type OffsetGoal = 'earliest' | 'latest' | 'current' | { offset: number } | { shift: number };

export interface ResetFacts extends TopicPartition {
  committed: number | null;
  startOffset: number;
  endOffset: number;
}

/** Where a reset leads in one partition, by the rules of Kafka's tool. It stays inside the log. */
export function resolveReset(goal: OffsetGoal, facts: ResetFacts): { wanted: number; offset: number } {
  const wanted = wantedBy(goal, facts);
  const inside = Math.min(Math.max(wanted, facts.startOffset), facts.endOffset);
  return { wanted, offset: goal === 'current' ? wanted : inside };
}

function wantedBy(goal: OffsetGoal, facts: ResetFacts): number {
  const { committed, startOffset, endOffset } = facts;
  if (goal === 'earliest') return startOffset;
  if (goal === 'latest') return endOffset;
  if (goal === 'current') return committed ?? endOffset;
  if ('offset' in goal) return goal.offset;
  if (committed !== null) return committed + goal.shift;
  throw new UserError(`The offset of ${partitionName(facts)} cannot be shifted, since none is committed.`);
}
