import type { PartitionKey } from '../../../../shared/topic-partition.ts';
import { sameKeys, topicIdOf, type Holdings } from './partitions.ts';
import type { ConsumerState, Member, Progress } from './state.ts';

/** What a member says that it owns. Undefined if it did not say, so nothing has changed. */
export type Owned = ReadonlySet<PartitionKey> | undefined;

/**
 * A member's next step toward its target. It first gives up what it must, and stays in its epoch until it
 * confirms that; then it takes what no one else holds. So a partition never has two owners.
 */
export function reconcile(
  group: ConsumerState,
  { memberId, progress }: Member,
  subscribedTopicIds: ReadonlySet<string>,
  owned: Owned,
): Progress {
  const ownsAnyOf = (holdings: Holdings): boolean => holdings.keys().some((key) => owned?.has(key) ?? true);
  if (progress.state === 'unrevoked' && ownsAnyOf(progress.revoking)) return progress;

  const target = new Set(
    [...group.targetOf(memberId)].filter((key) => subscribedTopicIds.has(topicIdOf(key))),
  );
  const assigned = new Map([...progress.assigned].filter(([key]) => target.has(key)));
  const revoking = new Map([...progress.assigned].filter(([key]) => !target.has(key)));
  const previousEpoch = progress.epoch;
  if (ownsAnyOf(revoking))
    return { epoch: progress.epoch, previousEpoch, state: 'unrevoked', assigned, revoking };

  const epoch = group.assignmentEpoch;
  for (const key of target)
    if (!assigned.has(key) && !group.isHeldByAnother(key, memberId)) assigned.set(key, epoch);
  const state = assigned.size < target.size ? 'unreleased' : 'stable';
  const unchanged =
    epoch === progress.epoch && state === progress.state && sameKeys(assigned, progress.assigned);
  return unchanged ? progress : { epoch, previousEpoch, state, assigned, revoking: new Map() };
}
