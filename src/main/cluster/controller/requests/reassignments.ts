import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { AlterPartitionReassignments } from '../../../protocol/messages/alter-partition-reassignments.ts';
import { ListPartitionReassignments } from '../../../protocol/messages/list-partition-reassignments.ts';
import { attempt, handler } from '../../requests/handler.ts';
import type { Change } from '../change.ts';
import type { Controller } from '../controller.ts';
import {
  cancellation,
  checkAssignment,
  isReassigning,
  reassignment,
  replicationFactorOf,
} from '../reassignment.ts';

interface Move {
  readonly name: string;
  readonly partition: number;
  /** Null cancels the move that is under way. */
  readonly target: readonly number[] | null;
  readonly allowReplicationFactorChange: boolean;
}

export const alterPartitionReassignments = handler(
  AlterPartitionReassignments,
  function* (controller: Controller, { topics, allowReplicationFactorChange }) {
    return controller.commit((change) => ({
      allowReplicationFactorChange,
      responses: topics.map(({ name, partitions }) => ({
        name,
        partitions: partitions.map(({ partitionIndex: partition, replicas: target }) => {
          const move = { name, partition, target, allowReplicationFactorChange };
          return { partitionIndex: partition, ...attempt(() => reassign(controller, change, move)) };
        }),
      })),
    }));
  },
);

function reassign({ image, settings }: Controller, change: Change, move: Move): object {
  const { name, partition, target } = move;
  const topic = image.topics.get(name);
  if (!topic?.partitions[partition]) {
    const missing = topic ? `partition ${name}:${partition}` : `a topic named ${name}`;
    throw new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, `Unable to find ${missing}.`);
  }
  const state = change.stateOf(topic, partition);
  if (!target) {
    const allowsUnclean = settings.topic(name)['unclean.leader.election.enable'];
    change.changePartition(topic, partition, cancellation(state, allowsUnclean));
    return {};
  }
  checkAssignment(image, target);
  const replicationFactor = replicationFactorOf(state);
  if (!move.allowReplicationFactorChange && target.length !== replicationFactor) {
    const message = `The replication factor is changed from ${replicationFactor} to ${target.length}`;
    throw new KafkaError(ErrorCode.INVALID_REPLICATION_FACTOR, message);
  }
  change.changePartition(topic, partition, reassignment(state, target));
  return {};
}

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
