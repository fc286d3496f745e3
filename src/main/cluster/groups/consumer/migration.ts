import type { RebalanceTrigger } from '../../../../shared/events/coordinator.ts';
import {
  CONSUMER_PROTOCOL_TYPE,
  ConsumerProtocolAssignment,
  ConsumerProtocolSubscription,
} from '../../../protocol/consumer-protocol.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { readEmbedded } from '../classic/embedded.ts';
import type { ClassicGroup } from '../classic/group.ts';
import { NO_BYTES, type ClassicMember } from '../classic/roster.ts';
import { snapshotRecord } from '../classic/snapshot.ts';
import type { GroupRecord } from '../records.ts';
import type { AnyGroup, GroupShard } from '../shard.ts';
import { Changes } from './changes.ts';
import type { ConsumerGroup } from './group.ts';
import type { Member } from './state.ts';
import { Subscriptions } from './subscriptions.ts';
import { classicProfile, encodeAssignment, firstSupported, keysOf, protocolsOf } from './translation.ts';

// A group changes protocol while its members run, so that an application can be upgraded one process at a time.

function allows({ host }: GroupShard, direction: 'upgrade' | 'downgrade'): boolean {
  return [direction, 'bidirectional'].includes(host.settings['group.consumer.migration.policy']);
}

/** Creates the group, or makes a KIP-848 group of a classic one. Its offsets stay. */
export function consumerGroupToJoin(shard: GroupShard, groupId: string): AnyGroup {
  const group = shard.group(groupId);
  if (group?.type === 'consumer') return group;
  const beginning = group && group.state !== 'Empty' ? upgrade(group) : [new Changes(groupId).epoch(1, 0)];
  shard.write([...(group?.tombstones() ?? []), ...beginning]);
  return shard.existingGroup(groupId);
}

function upgrade(group: ClassicGroup): GroupRecord[] {
  const { shard, generation, roster } = group;
  if (!allows(shard, 'upgrade')) refuseUpgrade(group, 'online upgrades are turned off');
  if (group.protocolType !== CONSUMER_PROTOCOL_TYPE) refuseUpgrade(group, 'its members are not consumers');
  if (roster.size > shard.host.settings['group.consumer.max.size'])
    refuseUpgrade(group, 'it has too many members');
  const changes = new Changes(group.id);
  const members = roster.all().map((member) => upgradeMember(group, member));
  const metadataHash = new Subscriptions(shard.host.metadata).hashOf(members.map(({ profile }) => profile));
  return [
    changes.epoch(generation, metadataHash),
    changes.assignmentEpoch(generation, 0),
    ...members.flatMap((member) => changes.wholeMember(member, member.progress.assigned.keys())),
  ];
}

function upgradeMember(group: ClassicGroup, member: ClassicMember): Member {
  const subscription = readEmbedded(ConsumerProtocolSubscription, member.protocols[0]?.metadata ?? NO_BYTES);
  const assignment =
    member.assignment.length === 0
      ? { assignedPartitions: [], userData: null }
      : readEmbedded(ConsumerProtocolAssignment, member.assignment);
  if (!subscription || !assignment)
    refuseUpgrade(group, "a member's subscription or assignment is malformed");
  if (assignment.userData?.length)
    refuseUpgrade(group, 'its assignor keeps data of its own, which would be lost');
  const epoch = group.generation;
  const keys = keysOf(assignment.assignedPartitions, group.shard.host.metadata);
  const assigned = new Map(keys.map((key) => [key, epoch]));
  return {
    memberId: member.memberId,
    profile: classicProfile(member, subscription),
    progress: { epoch, previousEpoch: epoch, state: 'stable', assigned, revoking: new Map() },
  };
}

function refuseUpgrade({ id }: ClassicGroup, why: string): never {
  throw new KafkaError(
    ErrorCode.GROUP_ID_NOT_FOUND,
    `Classic group ${id} cannot become a consumer group: ${why}.`,
  );
}

/** With a trigger, a rebalance follows. If the write fails, the group serves its classic members as it is. */
export function downgradeIfAllClassic(
  group: ConsumerGroup,
  generation: number,
  trigger?: RebalanceTrigger,
): void {
  const { shard, id: groupId } = group;
  const members = group.members();
  const protocol = members[0] && firstSupported(protocolsOf(members[0]), members);
  if (protocol === undefined || !allows(shard, 'downgrade')) return;
  if (members.length > shard.host.settings['group.max.size']) return;
  const snapshot = {
    protocolType: CONSUMER_PROTOCOL_TYPE,
    generation,
    protocol,
    leader: members[0]?.memberId ?? null,
    currentStateTimestamp: shard.host.process.wallMs(),
  };
  const downgraded = members.map((member) => downgradeMember(group, member));
  shard.tryWrite([...group.tombstones(), snapshotRecord(groupId, snapshot, downgraded)]);
  const classic = shard.group(groupId);
  if (classic?.type === 'classic' && trigger) classic.rebalance.request(trigger);
}

function downgradeMember(group: ConsumerGroup, member: Member): ClassicMember {
  const { memberId, profile } = member;
  return {
    ...profile,
    memberId,
    protocols: protocolsOf(member),
    sessionTimeoutMs: profile.classicMemberMetadata?.sessionTimeoutMs ?? 0,
    assignment: encodeAssignment(group, member, group.stored.targetOf(memberId)),
  };
}
