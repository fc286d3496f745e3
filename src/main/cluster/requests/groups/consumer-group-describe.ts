import type { PartitionKey } from '../../../../shared/topic-partition.ts';
import { ConsumerGroupDescribe } from '../../../protocol/messages/consumer-group-describe.ts';
import type { Broker } from '../../broker/broker.ts';
import { isClassic, type ConsumerGroup } from '../../groups/consumer/group.ts';
import { heldBy } from '../../groups/consumer/state.ts';
import { preferredAssignor } from '../../groups/consumer/target.ts';
import { attempt, handler } from '../handler.ts';
import { GROUP_OPERATIONS, groupToDescribe } from './descriptions.ts';

const MemberType = { classic: 0, consumer: 1 };

export const consumerGroupDescribe = handler(ConsumerGroupDescribe, function* ({ groups }: Broker, request) {
  const operations = request.includeAuthorizedOperations && { authorizedOperations: GROUP_OPERATIONS };
  return {
    groups: [...new Set(request.groupIds)].map((groupId) => ({
      groupId,
      ...attempt(() => ({
        ...describe(groupToDescribe(groups.shardForNamed(groupId), groupId, 'consumer')),
        ...operations,
      })),
    })),
  };
});

function describe(group: ConsumerGroup) {
  const { stored } = group;
  const assignment = (keys: Iterable<PartitionKey>) => ({
    topicPartitions: group
      .named(keys)
      .map(({ topicId, topic, partitions }) => ({ topicId, topicName: topic, partitions })),
  });
  return {
    groupState: group.state,
    groupEpoch: stored.epoch,
    assignmentEpoch: stored.assignmentEpoch,
    assignorName: preferredAssignor(group),
    members: group.members().map((member) => {
      const { instanceId, rackId, clientId, clientHost, subscribedTopicNames, subscribedTopicRegex } =
        member.profile;
      return {
        memberId: member.memberId,
        instanceId,
        rackId,
        memberEpoch: member.progress.epoch,
        clientId,
        clientHost,
        subscribedTopicNames,
        subscribedTopicRegex,
        assignment: assignment(heldBy(member.progress)),
        targetAssignment: assignment(stored.targetOf(member.memberId)),
        memberType: isClassic(member) ? MemberType.classic : MemberType.consumer,
      };
    }),
  };
}
