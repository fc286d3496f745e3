import { ErrorCode } from '../../../protocol/errors.ts';
import { DescribeGroups } from '../../../protocol/messages/describe-groups.ts';
import type { Broker } from '../../broker/broker.ts';
import type { ClassicGroup } from '../../groups/classic/group.ts';
import { metadataOf, NO_BYTES } from '../../groups/classic/roster.ts';
import { handler, refusalOf } from '../handler.ts';
import { GROUP_OPERATIONS, groupToDescribe } from './descriptions.ts';

/** Before it, a group that does not exist is described as Dead, with no error (KIP-1043). */
const FIRST_VERSION_WITH_NOT_FOUND = 6;

export const describeGroups = handler(DescribeGroups, function* ({ groups }: Broker, request, { version }) {
  const operations = request.includeAuthorizedOperations && { authorizedOperations: GROUP_OPERATIONS };
  return {
    groups: [...new Set(request.groups)].map((groupId) => {
      try {
        return { ...describe(groupToDescribe(groups.shardFor(groupId), groupId, 'classic')), ...operations };
      } catch (error) {
        const { errorCode, errorMessage } = refusalOf(error);
        const blank = { groupId, groupState: '', protocolType: '', protocolData: '', members: [] };
        if (errorCode !== ErrorCode.GROUP_ID_NOT_FOUND) return { ...blank, errorCode };
        const rest = version >= FIRST_VERSION_WITH_NOT_FOUND ? { errorCode, errorMessage } : operations;
        return { ...blank, groupState: 'Dead', ...rest };
      }
    }),
  };
});

/** In the middle of a rebalance, the protocol is not settled, and the assignments are the last ones. */
function describe({ id, state, protocolType, protocol, roster }: ClassicGroup) {
  const stable = state === 'Stable';
  return {
    groupId: id,
    groupState: state,
    protocolType,
    protocolData: stable ? (protocol ?? '') : '',
    members: roster.all().map((member) => ({
      memberId: member.memberId,
      groupInstanceId: member.instanceId,
      clientId: member.clientId,
      clientHost: member.clientHost,
      memberMetadata: stable ? metadataOf(member, protocol) : NO_BYTES,
      memberAssignment: member.assignment,
    })),
  };
}
