import type { RebalanceTrigger } from '../../../../shared/events/coordinator.ts';
import { ErrorCode } from '../../../protocol/errors.ts';
import type { Random } from '../../../runtime/random.ts';
import { start, type Task } from '../../../runtime/task.ts';
import { tryStep } from '../../coordination/errors.ts';
import { nameOf, type Requester } from '../group.ts';
import type { ClassicGroup } from './group.ts';
import { keptBy, protocolOf, subscriptionIn } from './holdings.ts';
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
/** A name can be as long as a string of the protocol, and the id must still fit into one. */
const MAX_NAME_IN_MEMBER_ID = 10_000;
const MAX_REASON_LENGTH = 255;

/** A join that is retried must not leave a member behind each time, so the id comes first (KIP-394). */
export function needsMemberIdFirst(
  { memberId, groupInstanceId }: JoinRequest,
  { version }: Requester,
): boolean {
  return memberId === '' && groupInstanceId === null && version >= FIRST_VERSION_WITH_MEMBER_ID_REQUIRED;
}

export function* joinClassicGroup(
  group: ClassicGroup,
  request: JoinRequest,
  requester: Requester,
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
    return yield* admit(group, memberId, request, requester);
  if (memberId !== '') return yield* rejoin(group, request);

  const newId = newMemberId(instanceId ?? requester.clientId, group.shard.host.random);
  if (needsMemberIdFirst(request, requester)) {
    group.invite(newId, request.sessionTimeoutMs);
    return joinRefusal(ErrorCode.MEMBER_ID_REQUIRED, newId);
  }
  const twin = group.roster.staticMember(instanceId);
  return yield* twin
    ? replace(group, twin, newId, request, requester)
    : admit(group, newId, request, requester);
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
  requester: Requester,
): Task<JoinResponse> {
  const { protocols, sessionTimeoutMs, rebalanceTimeoutMs } = request;
  const member: ClassicMember = {
    memberId,
    instanceId: request.groupInstanceId,
    clientId: requester.clientId,
    clientHost: requester.clientHost,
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
  const [before, after] = [member.protocols, protocols].map((each) =>
    subscriptionIn(each)?.topics.toSorted().join(),
  );
  group.roster.setProtocols(member, protocols);
  member.sessionTimeoutMs = sessionTimeoutMs;
  member.rebalanceTimeoutMs = rebalanceTimeoutMs;
  return yield* awaitRebalance(
    group,
    member,
    request,
    before === after ? 'rejoined' : 'subscription-changed',
  );
}

/** A static member is back under a new id. A stable group goes on with no rebalance (KIP-345). */
function* replace(
  group: ClassicGroup,
  twin: ClassicMember,
  memberId: string,
  request: JoinRequest,
  requester: Requester,
): Task<JoinResponse> {
  const { protocols, sessionTimeoutMs, rebalanceTimeoutMs } = request;
  const member = { ...twin, memberId, protocols, sessionTimeoutMs, rebalanceTimeoutMs };
  const { leaderId: formerLeaderId, rebalance, roster } = group;
  const leaderId = formerLeaderId === twin.memberId ? memberId : formerLeaderId;
  const fitsIn = group.state === 'Stable' && protocols.some(({ name }) => name === group.protocol);
  if (fitsIn) {
    // First, so that the twin is not fenced for a newcomer that the log refuses.
    const errorCode = group.store([...roster.all().filter((each) => each !== twin), member], leaderId);
    if (errorCode !== ErrorCode.NONE) return joinRefusal(errorCode);
  }
  group.leaderId = leaderId;
  group.remove(twin, 'replaced');
  group.add(member);
  if (!fitsIn || roster.electProtocol() !== group.protocol)
    return yield* awaitRebalance(group, member, request, 'came-back');

  // A leader must not assign again. An old one cannot be told so, so it is not told that it leads (KIP-814).
  const response =
    requester.version >= FIRST_VERSION_WITH_SKIP_ASSIGNMENT
      ? { ...rebalance.joinResponse(memberId), skipAssignment: leaderId === memberId }
      : { ...rebalance.joinResponse(memberId, false), leader: formerLeaderId ?? '' };
  return yield* rebalance.joins.wait(memberId, () => start(answerOnceStored(group, member, response)));
}

function* answerOnceStored(group: ClassicGroup, member: ClassicMember, response: JoinResponse): Task {
  const { joins } = group.rebalance;
  const errorCode = yield* group.shard.settled();
  // If a rebalance began meanwhile, this counts as the member's join.
  if (group.state !== 'Stable' || !joins.has(member.memberId)) return;
  group.keepAlive(member);
  joins.answer(member.memberId, errorCode === ErrorCode.NONE ? response : joinRefusal(errorCode));
}

function awaitRebalance(
  group: ClassicGroup,
  member: ClassicMember,
  { reason }: JoinRequest,
  kind: RebalanceTrigger['kind'],
): Task<JoinResponse> {
  return group.rebalance.joins.wait(member.memberId, () => {
    group.rebalance.request({ kind, members: [nameOf(member)], detail: reason?.slice(0, MAX_REASON_LENGTH) });
    group.announceHoldings(member, {
      step: 'joining',
      partitions: keptBy(member),
      protocol: protocolOf([member]),
    });
  });
}

function sameProtocols(a: Protocols, b: Protocols): boolean {
  const metadataByName = new Map(b.map(({ name, metadata }) => [name, metadata]));
  return a.length === b.length && a.every(({ name, metadata }) => metadataByName.get(name)?.equals(metadata));
}

/** The name that the client gave, then a UUID as Java prints one. */
function newMemberId(name: string, random: Random): string {
  const hex = Buffer.from(random.uuid(), 'base64url').toString('hex');
  const uuid = hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  return `${name.slice(0, MAX_NAME_IN_MEMBER_ID).toWellFormed()}-${uuid}`;
}
