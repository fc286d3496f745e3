import { isDeepStrictEqual } from 'node:util';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { nameOf, type MemberIdentity } from '../group.ts';
import { refOf, type ConsumerGroup } from './group.ts';
import { sameKeys } from './partitions.ts';
import { reconcile, type Owned } from './reconcile.ts';
import { newMember, type Member, type Profile } from './state.ts';
import { assignIfDue, preferredAssignor } from './target.ts';

export function checkRoom({ stored, shard }: ConsumerGroup, { memberId, instanceId }: MemberIdentity): void {
  const maxSize = shard.host.settings['group.consumer.max.size'];
  if (stored.members.size < maxSize || stored.members.has(memberId) || stored.staticMember(instanceId))
    return;
  throw new KafkaError(
    ErrorCode.GROUP_MAX_SIZE_REACHED,
    `The group has reached its limit of ${maxSize} members.`,
  );
}

/** The member that a join speaks for. A static one takes over from its twin, partitions and all. */
export function arrive(group: ConsumerGroup, { memberId, instanceId }: MemberIdentity): Member {
  const { stored, changes } = group;
  const twin = stored.staticMember(instanceId);
  if (!twin) return stored.members.get(memberId) ?? newMember(memberId);
  const member = { ...twin, memberId, progress: { ...twin.progress, epoch: 0, previousEpoch: 0 } };
  const records = [
    ...changes.memberTombstones(twin),
    ...changes.wholeMember(member, stored.targetOf(twin.memberId)),
  ];
  group.write(records, `${instanceId} came back`);
  group.excuse(twin);
  group.keepAlive(member);
  group.announceDeparture(refOf(twin), 'replaced', twin.profile.rebalanceTimeoutMs);
  group.announceArrival(refOf(member));
  return member;
}

/** Takes in what a member says of itself, then moves the group and the member on as far as they can go. */
export function advance(group: ConsumerGroup, member: Member, profile: Profile, owned: Owned): Member {
  const { memberId } = member;
  const resubscribed = !sameSubscription(member.profile, profile);
  update(group, member, profile, resubscribed);
  const updated = group.member(memberId);
  group.keepAlive(updated);
  assignIfDue(group);
  if (!resubscribed && group.stored.isReconciled(updated)) return updated;

  const progress = reconcile(group.stored, updated, group.subscriptions.topicIdsOf(profile), owned);
  if (progress === updated.progress) return updated;
  group.write([group.changes.progress(memberId, progress)], `${nameOf(refOf(updated))} caught up`);
  group.excuse(updated, ['revoke']);
  if (progress.state === 'unrevoked' && !profile.classicMemberMetadata) group.expect(updated, 'revoke');
  return group.member(memberId);
}

/** Stores the profile, with a new group epoch if it or the topics call for a new assignment. */
function update(group: ConsumerGroup, member: Member, profile: Profile, resubscribed: boolean): void {
  const { stored, changes } = group;
  const metadataOffset = group.shard.host.metadata.offset;
  const isNew = !stored.members.has(member.memberId);
  const changed = isNew || !isDeepStrictEqual(member.profile, profile);
  if (!changed && group.metadataOffset === metadataOffset) return;

  const profiles = [...group.profiles([member]), profile];
  const metadataHash = group.subscriptions.hashOf(profiles);
  const revoted =
    member.profile.serverAssignor !== profile.serverAssignor &&
    preferredAssignor(group, profiles) !== preferredAssignor(group);
  const records = changed ? [changes.profile(member.memberId, profile)] : [];
  if (resubscribed || revoted || metadataHash !== stored.metadataHash)
    records.push(changes.epoch(stored.epoch + 1, metadataHash));

  const ref = refOf({ ...member, profile });
  const kind = isNew ? 'joined' : 'subscription-changed';
  group.write(records, changed ? { kind, members: [nameOf(ref)] } : { kind: 'topics-changed' });
  group.metadataOffset = metadataOffset;
  if (isNew) group.announceArrival(ref);
}

function sameSubscription(a: Profile, b: Profile): boolean {
  if (a.subscribedTopicRegex !== b.subscribedTopicRegex) return false;
  const [ours, theirs] = [a.subscribedTopicNames, b.subscribedTopicNames];
  return ours === theirs || sameKeys(new Set(ours), new Set(theirs));
}
