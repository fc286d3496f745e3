import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { AlterPartitionReassignments } from '../../../protocol/messages/alter-partition-reassignments.ts';
import { ListPartitionReassignments } from '../../../protocol/messages/list-partition-reassignments.ts';
import { attempt, handler } from '../../requests/handler.ts';
import type { Change } from '../change.ts';
import type { Controller } from '../controller.ts';
import { cancellation, checkAssignment, isReassigning, reassignment } from '../reassignment.ts';

export const alterPartitionReassignments = handler(
  AlterPartitionReassignments,
  function* (controller: Controller, request) {
    const { image, settings } = controller;
    const { allowReplicationFactorChange } = request;

    const reassign = (
      change: Change,
      name: string,
      partition: number,
      target: readonly number[] | null,
    ): object => {
      const topic = image.topics.get(name);
      if (!topic?.partitions[partition]) {
        const message = topic
          ? `Unable to find partition ${name}:${partition}.`
          : `Unable to find a topic named ${name}.`;
        throw new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, message);
      }
      const state = change.stateOf(topic, partition);
      const replicationFactor = state.replicas.length - state.addingReplicas.length;
      if (target) checkAssignment(image, target);
      if (target && !allowReplicationFactorChange && target.length !== replicationFactor) {
        const message = `The replication factor is changed from ${replicationFactor} to ${target.length}`;
        throw new KafkaError(ErrorCode.INVALID_REPLICATION_FACTOR, message);
      }
      const allowsUnclean = settings.topic(name)['unclean.leader.election.enable'];
      change.changePartition(
        topic,
        partition,
        target ? reassignment(state, target) : cancellation(state, allowsUnclean),
      );
      return {};
    };

    return controller.commit((change) => ({
      allowReplicationFactorChange,
      responses: request.topics.map(({ name, partitions }) => ({
        name,
        partitions: partitions.map(({ partitionIndex, replicas }) => ({
          partitionIndex,
          ...attempt(() => reassign(change, name, partitionIndex, replicas)),
        })),
      })),
    }));
  },
);

export const listPartitionReassignments = handler(
  ListPartitionReassignments,
  function* ({ image }: Controller, request) {
    const asked =
      request.topics ??
      [...image.topics.values()].map(({ name, partitions }) => ({
        name,
        partitionIndexes: [...partitions.keys()],
      }));
    const topics = asked.map(({ name, partitionIndexes }) => ({
      name,
      partitions: partitionIndexes.flatMap((partitionIndex) => {
        const state = image.partition(name, partitionIndex);
        if (!state || !isReassigning(state)) return [];
        const { replicas, addingReplicas, removingReplicas } = state;
        return { partitionIndex, replicas, addingReplicas, removingReplicas };
      }),
    }));
    return { topics: topics.filter(({ partitions }) => partitions.length > 0) };
  },
);
