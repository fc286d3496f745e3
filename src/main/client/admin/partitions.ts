import { ErrorCode } from '../../protocol/errors.ts';
import { AlterPartitionReassignments } from '../../protocol/messages/alter-partition-reassignments.ts';
import { DeleteRecords } from '../../protocol/messages/delete-records.ts';
import { ElectLeaders } from '../../protocol/messages/elect-leaders.ts';
import { ListPartitionReassignments } from '../../protocol/messages/list-partition-reassignments.ts';
import type { Task } from '../../runtime/task.ts';
import { brokerError, check, type ClientError } from '../errors.ts';
import { answersOf, checkPartitions } from '../network/answers.ts';
import {
  byTopic,
  partitionName,
  type PartitionOffset,
  type TopicPartition,
} from '../../../shared/topic-partition.ts';
import type { Calls } from './calls.ts';

const ELECTION_TYPES = { preferred: 0, unclean: 1 };
export type ElectionType = keyof typeof ELECTION_TYPES;

/** `ELECTION_NOT_NEEDED` means that the partition was in order already. */
export interface ElectionResult extends TopicPartition {
  readonly error: ClientError | undefined;
}

/** Null replicas cancel the move that is under way. */
export interface ReassignmentGoal extends TopicPartition {
  readonly replicas: readonly number[] | null;
}

export interface Reassignment extends TopicPartition {
  readonly replicas: readonly number[];
  readonly addingReplicas: readonly number[];
  readonly removingReplicas: readonly number[];
}

export function deleteRecords(calls: Calls, before: readonly PartitionOffset[]): Task<PartitionOffset[]> {
  return calls.toLeaders('Deleting records', before, function* (link, share) {
    const topics = byTopic(share, ({ partition, offset }) => ({ partitionIndex: partition, offset }));
    const response = yield* link.call(DeleteRecords, { topics, timeoutMs: calls.timeoutMs });
    checkPartitions(response.topics, 'Deleting records from');
    const answerFor = answersOf(
      response.topics,
      ({ name, partitions }) => [name, partitions],
      ({ partitionIndex }) => partitionIndex,
    );
    return ({ topic, partition }) => ({
      topic,
      partition,
      offset: answerFor({ topic, partition }).lowWatermark,
    });
  });
}

export function electLeaders(
  calls: Calls,
  type: ElectionType,
  partitions: readonly TopicPartition[] | undefined,
): Task<ElectionResult[]> {
  const topicPartitions = partitions
    ? byTopic(partitions, ({ partition }) => partition).map(({ name, partitions }) => ({
        topic: name,
        partitions,
      }))
    : null;
  return calls.toBroker(
    ElectLeaders,
    { electionType: ELECTION_TYPES[type], topicPartitions, timeoutMs: calls.timeoutMs },
    (response) => {
      check(response, 'The election');
      return response.replicaElectionResults.flatMap(({ topic, partitionResult }) =>
        partitionResult.map(({ partitionId: partition, errorCode, errorMessage }) => ({
          topic,
          partition,
          error:
            errorCode === ErrorCode.NONE
              ? undefined
              : brokerError(
                  errorCode,
                  `The election for ${partitionName({ topic, partition })}`,
                  errorMessage,
                ),
        })),
      );
    },
  );
}

export function alterReassignments(calls: Calls, goals: readonly ReassignmentGoal[]): Task {
  const topics = byTopic(goals, ({ partition, replicas }) => ({ partitionIndex: partition, replicas }));
  return calls.toBroker(AlterPartitionReassignments, { topics, timeoutMs: calls.timeoutMs }, (response) => {
    check(response, 'The reassignment');
    checkPartitions(response.responses, 'Reassigning');
  });
}

export function listReassignments(calls: Calls): Task<Reassignment[]> {
  return calls.toBroker(
    ListPartitionReassignments,
    { topics: null, timeoutMs: calls.timeoutMs },
    (response) => {
      check(response, 'Listing the reassignments');
      return response.topics.flatMap(({ name, partitions }) =>
        partitions.map(({ partitionIndex, ...replicas }) => ({
          topic: name,
          partition: partitionIndex,
          ...replicas,
        })),
      );
    },
  );
}
