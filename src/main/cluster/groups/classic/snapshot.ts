import type { GroupRecord, RecordValue } from '../records.ts';
import { metadataOf, type ClassicMember } from './roster.ts';

/** All that is stored of a classic group, in one record. */
export type ClassicSnapshot = RecordValue<'classicGroup'>;

/** A group that no member has joined. */
export const BLANK_GROUP: ClassicSnapshot = {
  protocolType: '',
  generation: 0,
  protocol: null,
  leader: null,
  currentStateTimestamp: -1,
  members: [],
};

export function snapshotRecord(
  groupId: string,
  group: Omit<ClassicSnapshot, 'members'>,
  members: readonly ClassicMember[],
): GroupRecord {
  const stored = members.map((member) => ({
    memberId: member.memberId,
    groupInstanceId: member.instanceId,
    clientId: member.clientId,
    clientHost: member.clientHost,
    rebalanceTimeout: member.rebalanceTimeoutMs,
    sessionTimeout: member.sessionTimeoutMs,
    subscription: metadataOf(member, group.protocol),
    assignment: member.assignment,
  }));
  return { type: 'classicGroup', key: { groupId }, value: { ...group, members: stored } };
}

/** Of a member's protocols, only the one that the group chose is stored. */
export function membersOf({ members, protocol }: ClassicSnapshot): ClassicMember[] {
  return members.map((member) => ({
    memberId: member.memberId,
    instanceId: member.groupInstanceId,
    clientId: member.clientId,
    clientHost: member.clientHost,
    rebalanceTimeoutMs: member.rebalanceTimeout,
    sessionTimeoutMs: member.sessionTimeout,
    protocols: [{ name: protocol ?? '', metadata: member.subscription }],
    assignment: member.assignment,
  }));
}
