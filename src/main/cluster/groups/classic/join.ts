import { ErrorCode } from '../../../protocol/errors.ts';
import type { Random } from '../../../runtime/random.ts';
import { start, type Task } from '../../../runtime/task.ts';
import { tryStep } from '../../coordination/try-step.ts';
import { nameOf, type Caller } from '../group.ts';
import type { ClassicGroup } from './group.ts';
import { joinRefusal } from './rebalance.ts';
import {
  NO_BYTES,
  type ClassicMember,
  type JoinRequest,
  type JoinResponse,
  type Protocols,
} from './roster.ts';

const FIRST_VERSION_WITH_MEMBER_ID_REQUIRED = 4;
const FIRST_VERSION_WITH_SKIP_ASSIGNMENT = 9;

/** A join that is retried must not leave a member behind each time, so the id comes first (KIP-394). */
export function needsMemberIdFirst({ memberId, groupInstanceId }: JoinRequest, { version }: Caller): boolean {
  return memberId === '' && groupInstanceId === null && version >= FIRST_VERSION_WITH_MEMBER_ID_REQUIRED;
}

export function* joinClassicGroup(
  group: ClassicGroup,
  request: JoinRequest,
  caller: Caller,
): Task<JoinResponse> {
  const { memberId, groupInstanceId: instanceId } = request;
  if (!hasRoom(group, memberId)) {
    const member = group.roster.get(memberId);
    if (member) group.expel([member], 'rebalance-timeout');
    else group.invited.delete(memberId);
    group.rebalance.completeIfAllJoined();
    return joinRefusal(ErrorCode.GROUP_MAX_SIZE_REACHED);
  }
  if (!isCompatible(group, request)) return joinRefusal(ErrorCode.INCONSISTENT_GROUP_PROTOCOL, memberId);
  if (instanceId === null && group.invited.has(memberId))
    return yield* admit(group, memberId, request, caller);
  if (memberId !== '') return yield* rejoin(group, request);

  const newId = `${instanceId ?? caller.clientId}-${javaUuid(group.shard.host.random)}`;
  if (needsMemberIdFirst(request, caller)) {
    group.invite(newId, request.sessionTimeoutMs);
    return joinRefusal(ErrorCode.MEMBER_ID_REQUIRED, newId);
  }
  const twin = group.roster.staticMember(instanceId);
  return yield* twin ? replace(group, twin, newId, request, caller) : admit(group, newId, request, caller);
}

function hasRoom({ state, roster, rebalance, shard }: ClassicGroup, memberId: string): boolean {
  const maxSize = shard.host.settings['group.max.size'];
  if (state === 'PreparingRebalance') return rebalance.joins.has(memberId) || rebalance.joins.size < maxSize;
  return roster.get(memberId) !== undefined || roster.size < maxSize;
}

function isCompatible(group: ClassicGroup, { protocolType, protocols }: JoinRequest): boolean {
  if (group.state === 'Empty') return protocolType !== '' && protocols.length > 0;
  return protocolType === group.protocolType && protocols.some(({ name }) => group.roster.allSupport(name));
}

function admit(
  group: ClassicGroup,
  memberId: string,
  request: JoinRequest,
  caller: Caller,
): Task<JoinResponse> {
  const { protocols, sessionTimeoutMs, rebalanceTimeoutMs } = request;
  const member: ClassicMember = {
    memberId,
    instanceId: request.groupInstanceId,
    clientId: caller.clientId,
    clientHost: caller.clientHost,
    protocols,
    sessionTimeoutMs,
    rebalanceTimeoutMs,
    assignment: NO_BYTES,
  };
  group.protocolType = request.protocolType;
  group.add(member);
  return awaitRebalance(group, member, request, 'joined');
}

function* rejoin(group: ClassicGroup, request: JoinRequest): Task<JoinResponse> {
  const { memberId, groupInstanceId: instanceId, protocols, sessionTimeoutMs, rebalanceTimeoutMs } = request;
  const errorCode = tryStep(() => group.roster.identify({ memberId, instanceId }));
  const member = group.roster.get(memberId);
  if (errorCode !== ErrorCode.NONE || !member) return joinRefusal(errorCode, memberId);

  const changed = !sameProtocols(member.protocols, protocols);
  // A leader rejoins when it sees what no subscription shows, such as a new partition.
  const leaderAsks = group.state === 'Stable' && memberId === group.leaderId;
  if (group.state !== 'PreparingRebalance' && !changed && !leaderAsks)
    return group.rebalance.joinResponse(memberId);
  group.roster.setProtocols(member, protocols);
  member.sessionTimeoutMs = sessionTimeoutMs;
  member.rebalanceTimeoutMs = rebalanceTimeoutMs;
  return yield* awaitRebalance(group, member, request, changed ? 'rejoined with new metadata' : 'rejoined');
}

/** A static member is back under a new id. A stable group goes on with no rebalance (KIP-345). */
function replace(
  group: ClassicGroup,
  twin: ClassicMember,
  memberId: string,
  request: JoinRequest,
  caller: Caller,
): Task<JoinResponse> {
  const { protocols, sessionTimeoutMs, rebalanceTimeoutMs } = request;
  const member = { ...twin, memberId, protocols, sessionTimeoutMs, rebalanceTimeoutMs };
  const { leaderId, rebalance } = group;
  if (leaderId === twin.memberId) group.leaderId = memberId;
  group.remove(twin, 'replaced');
  group.add(member);
  if (group.state !== 'Stable' || group.roster.electProtocol() !== group.protocol)
    return awaitRebalance(group, member, request, 'came back');

  // A leader must not assign again. An old one cannot be told so, so it is not told that it leads (KIP-814).
  const response = (): JoinResponse =>
    caller.version >= FIRST_VERSION_WITH_SKIP_ASSIGNMENT
      ? { ...rebalance.joinResponse(memberId), skipAssignment: group.leaderId === memberId }
      : { ...rebalance.joinResponse(memberId, false), leader: leaderId ?? '' };
  return rebalance.joins.wait(memberId, () =>
    start(group.store(), (errorCode) => {
      // If a rebalance began meanwhile, this counts as the member's join.
      if (group.closed || group.state !== 'Stable' || !rebalance.joins.has(memberId)) return;
      group.keepAlive(member);
      rebalance.joins.answer(memberId, errorCode === ErrorCode.NONE ? response() : joinRefusal(errorCode));
    }),
  );
}

function awaitRebalance(
  { rebalance }: ClassicGroup,
  member: ClassicMember,
  { reason }: JoinRequest,
  deed: string,
): Task<JoinResponse> {
  const cause = `${nameOf(member)} ${deed}${reason ? ` (${reason})` : ''}`;
  return rebalance.joins.wait(member.memberId, () => rebalance.request(cause));
}

function sameProtocols(a: Protocols, b: Protocols): boolean {
  const isInB = ({ name, metadata }: Protocols[number]): boolean =>
    b.some((other) => other.name === name && other.metadata.equals(metadata));
  return a.length === b.length && a.every(isInB);
}

function javaUuid(random: Random): string {
  const hex = Buffer.from(random.uuid(), 'base64url').toString('hex');
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
