import type { ResponseOf } from '../../protocol/api.ts';
import { CONSUMER_PROTOCOL_TYPE } from '../../protocol/consumer-protocol.ts';
import { ConsumerGroupDescribe } from '../../protocol/messages/consumer-group-describe.ts';
import { DeleteGroups } from '../../protocol/messages/delete-groups.ts';
import { DescribeGroups } from '../../protocol/messages/describe-groups.ts';
import { ListGroups } from '../../protocol/messages/list-groups.ts';
import { OffsetDelete } from '../../protocol/messages/offset-delete.ts';
import { all, type Task } from '../../runtime/task.ts';
import { decodeAssignment } from '../consumer/group/classic-protocol.ts';
import { check, ClientError, hasCode, sole } from '../errors.ts';
import { checkPartitions } from '../network/answers.ts';
import type { BrokerNode } from '../network/brokers.ts';
import type { Coordinator } from '../network/coordinator.ts';
import { byTopic, compareText, flatten, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Calls } from './calls.ts';

export interface GroupListing {
  readonly groupId: string;
  /** `consumer`, or empty for a group that only holds offsets. Connect and others have their own. */
  readonly protocolType: string;
  readonly groupState: string;
  readonly groupType: string;
}

/** The epochs and the target are known under the consumer protocol alone. */
export interface MemberDescription {
  readonly memberId: string;
  readonly instanceId: string | null;
  readonly clientId: string;
  readonly clientHost: string;
  readonly assignment: readonly TopicPartition[];
  readonly epoch?: number;
  readonly targetAssignment?: readonly TopicPartition[];
}

export interface GroupDescription {
  readonly groupId: string;
  readonly type: 'classic' | 'consumer';
  readonly state: string;
  readonly assignor: string;
  readonly coordinator: BrokerNode;
  readonly members: readonly MemberDescription[];
  readonly groupEpoch?: number;
  readonly assignmentEpoch?: number;
}

type Described = Omit<GroupDescription, 'groupId' | 'coordinator'>;

/** Each broker knows only the groups that it coordinates. */
export function* listGroups(calls: Calls): Task<GroupListing[]> {
  const { brokers } = yield* calls.retrying('Listing the groups', () => calls.metadata([]));
  const read = (response: ResponseOf<typeof ListGroups>): readonly GroupListing[] => {
    check(response, 'Listing the groups');
    return response.groups;
  };
  const listings = yield* all(brokers.map(({ nodeId }) => calls.toBroker(ListGroups, {}, read, nodeId)));
  const byId = new Map(listings.flat().map((group) => [group.groupId, group]));
  return [...byId.values()].sort((a, b) => compareText(a.groupId, b.groupId));
}

export function describeGroup(calls: Calls, groupId: string): Task<GroupDescription> {
  return calls.toCoordinator(groupId, 'Describing the group', function* (coordinator) {
    let described: Described;
    try {
      described = yield* describeConsumerGroup(coordinator, groupId);
    } catch (error) {
      if (!hasCode(error, 'GROUP_ID_NOT_FOUND', 'UNSUPPORTED_VERSION')) throw error;
      described = yield* describeClassicGroup(coordinator, groupId);
    }
    const { nodeId, host, port } = yield* coordinator.find();
    return { groupId, coordinator: { nodeId, host, port }, ...described };
  });
}

function describeConsumerGroup(coordinator: Coordinator, groupId: string): Task<Described> {
  return coordinator.call(
    ConsumerGroupDescribe,
    { groupIds: [groupId], includeAuthorizedOperations: false },
    ({ groups }) => {
      const group = sole(groups);
      check(group, `Describing the group ${groupId}`);
      const partitionsOf = ({
        topicPartitions,
      }: (typeof group.members)[number]['assignment']): TopicPartition[] =>
        flatten(topicPartitions.map(({ topicName, partitions }) => ({ topic: topicName, partitions })));
      const members = group.members.map(({ memberId, instanceId, clientId, clientHost, ...member }) => ({
        memberId,
        instanceId,
        clientId,
        clientHost,
        epoch: member.memberEpoch,
        assignment: partitionsOf(member.assignment),
        targetAssignment: partitionsOf(member.targetAssignment),
      }));
      const { groupState: state, assignorName: assignor, groupEpoch, assignmentEpoch } = group;
      return { type: 'consumer', state, assignor, members, groupEpoch, assignmentEpoch };
    },
  );
}

function describeClassicGroup(coordinator: Coordinator, groupId: string): Task<Described> {
  return coordinator.call(DescribeGroups, { groups: [groupId] }, ({ groups }) => {
    const group = sole(groups);
    // Before version 6, a group that does not exist is described as dead.
    if (group.groupState === 'Dead')
      throw new ClientError('GROUP_ID_NOT_FOUND', `Group ${groupId} not found.`);
    check(group, `Describing the group ${groupId}`);
    const members = group.members.map(
      ({ memberId, groupInstanceId, clientId, clientHost, memberAssignment }) => ({
        memberId,
        instanceId: groupInstanceId,
        clientId,
        clientHost,
        assignment: group.protocolType === CONSUMER_PROTOCOL_TYPE ? decodeAssignment(memberAssignment) : [],
      }),
    );
    return { type: 'classic', state: group.groupState, assignor: group.protocolData, members };
  });
}

export function deleteGroup(calls: Calls, groupId: string): Task {
  return calls.toCoordinator(groupId, 'Deleting the group', (coordinator) =>
    coordinator.call(DeleteGroups, { groupsNames: [groupId] }, ({ results }) =>
      check(sole(results), `Deleting the group ${groupId}`),
    ),
  );
}

export function deleteGroupOffsets(
  calls: Calls,
  groupId: string,
  partitions: readonly TopicPartition[],
): Task {
  const request = {
    groupId,
    topics: byTopic(partitions, ({ partition }) => ({ partitionIndex: partition })),
  };
  return calls.toCoordinator(groupId, 'Deleting the offsets', (coordinator) =>
    coordinator.call(OffsetDelete, request, (response) => {
      check(response, `Deleting offsets of the group ${groupId}`);
      checkPartitions(response.topics, 'Deleting the offset of');
    }),
  );
}
