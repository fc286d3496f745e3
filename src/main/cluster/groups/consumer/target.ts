import { mostCommon } from '../vote.ts';
import { range, uniform } from './assignors.ts';
import type { ConsumerGroup } from './group.ts';
import { sameKeys } from './partitions.ts';
import type { Profile } from './state.ts';

export function preferredAssignor(
  group: ConsumerGroup,
  profiles: readonly Profile[] = group.profiles(),
): string {
  const votes = profiles.flatMap(({ serverAssignor }) => serverAssignor ?? []);
  return mostCommon(votes) ?? group.shard.host.settings['group.consumer.assignors'][0] ?? 'uniform';
}

/** Computes a new target assignment if the group needs one. Changes that come close together share one (KIP-1263). */
export function assignIfDue(group: ConsumerGroup): void {
  const { stored, subscriptions, changes } = group;
  const { process, settings } = group.shard.host;
  const nowMs = process.wallMs();
  // The size of the difference, since the wall clock can jump back.
  const rested = Math.abs(nowMs - stored.assignedAtMs) >= settings['group.consumer.assignment.interval.ms'];
  if (stored.assignmentEpoch >= stored.epoch || !rested) return;

  const subscribers = [...stored.members.values()].map(({ memberId, profile }) => ({
    memberId,
    instanceId: profile.instanceId,
    topicIds: subscriptions.topicIdsOf(profile),
    previous: stored.targetOf(memberId),
  }));
  const assign = preferredAssignor(group) === 'range' ? range : uniform;
  const moves = [...assign(subscribers, subscriptions.topicsOfAll(group.profiles()))]
    .filter(([memberId, keys]) => !sameKeys(new Set(keys), stored.targetOf(memberId)))
    .map(([memberId, keys]) => changes.target(memberId, keys));
  group.write([...moves, changes.assignmentEpoch(stored.epoch, nowMs)], 'a new assignment was computed');
}
