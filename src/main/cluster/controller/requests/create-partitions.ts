import type { RequestOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { CreatePartitions } from '../../../protocol/messages/create-partitions.ts';
import type { Topic } from '../../metadata/image.ts';
import { attempt, distinct, handler, invalidRequest } from '../../requests/handler.ts';
import type { Change } from '../change.ts';
import type { Controller } from '../controller.ts';
import { replicationFactorOf } from '../reassignment.ts';
import {
  checkNewAssignments,
  checkPartitionTotal,
  placeNewPartitions,
  type Assignments,
} from './new-partitions.ts';

type Growth = RequestOf<typeof CreatePartitions>['topics'][number];

export const createPartitions = handler(
  CreatePartitions,
  function* (controller: Controller, { topics, validateOnly }) {
    const { image } = controller;
    checkPartitionTotal(
      topics.map(({ name, count }) => count - (image.topics.get(name)?.partitions.length ?? count)),
    );

    return controller.commit((change) => ({
      results: distinct(topics, ({ name }) => name).map(([growth, repeated]) => ({
        name: growth.name,
        ...attempt(() => {
          const topic = image.topics.get(growth.name);
          if (repeated) throw invalidRequest('Duplicate topic name.');
          if (!topic) return { errorCode: ErrorCode.UNKNOWN_TOPIC_OR_PARTITION };
          const added = newAssignments(controller, change, topic, growth);
          if (!validateOnly)
            added.forEach((replicas, index) =>
              change.addPartition(topic, topic.partitions.length + index, replicas),
            );
          return {};
        }),
      })),
    }));
  },
);

function newAssignments(
  controller: Controller,
  change: Change,
  topic: Topic,
  { count, assignments }: Growth,
): Assignments {
  const present = topic.partitions.length;
  const [first] = topic.partitions;
  if (count <= present || !first) {
    throw new KafkaError(
      ErrorCode.INVALID_PARTITIONS,
      count === present
        ? `Topic already has ${present} partition(s).`
        : `The topic ${topic.name} currently has ${present} partition(s); ${count} would not be an increase.`,
    );
  }
  const replicationFactor = replicationFactorOf(first);
  if (!assignments) return placeNewPartitions(controller, count - present, replicationFactor);
  if (assignments.length !== count - present) {
    throw new KafkaError(
      ErrorCode.INVALID_REPLICA_ASSIGNMENT,
      `Attempted to add ${count - present} additional partition(s), but only ${assignments.length} assignment(s) were specified.`,
    );
  }
  const chosen = assignments.map(({ brokerIds }) => brokerIds);
  checkNewAssignments(controller, change, chosen, { firstPartition: present, replicationFactor });
  return chosen;
}
