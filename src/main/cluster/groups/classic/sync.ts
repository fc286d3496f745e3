import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import type { Task } from '../../../runtime/task.ts';
import type { ClassicGroup } from './group.ts';
import { assignedTo, protocolOf } from './holdings.ts';
import type { SyncRequest, SyncResponse } from './roster.ts';

export function* syncClassicGroup(group: ClassicGroup, request: SyncRequest): Task<SyncResponse> {
  const { memberId, groupInstanceId: instanceId, generationId, assignments } = request;
  const member = group.currentMember({ memberId, instanceId }, generationId);
  checkSyncProtocol(request, group.protocolType, group.protocol);
  // Copies, since they outlive the request.
  const response = yield* group.rebalance.sync(
    member,
    new Map(assignments.map((each) => [each.memberId, Buffer.from(each.assignment)])),
  );
  if (response.errorCode) return response;
  const partitions = assignedTo(member, group.protocolType);
  group.announceHoldings(member, { step: 'assigned', partitions, protocol: protocolOf([member]) });
  return response;
}

/** Newer members say which protocol they think was chosen (KIP-559). */
export function checkSyncProtocol(request: SyncRequest, protocolType: string, protocol: string | null): void {
  if (
    (request.protocolType ?? protocolType) !== protocolType ||
    (request.protocolName ?? protocol) !== protocol
  )
    throw new KafkaError(ErrorCode.INCONSISTENT_GROUP_PROTOCOL);
}
