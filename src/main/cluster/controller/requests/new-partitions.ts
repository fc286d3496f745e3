import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import type { Change } from '../change.ts';
import type { Controller } from '../controller.ts';
import { placeReplicas } from '../placement.ts';
import { checkAssignment } from '../reassignment.ts';

/** The replicas of one partition after another. */
export type Assignments = readonly (readonly number[])[];

const MAX_PARTITIONS_PER_REQUEST = 10_000;

/** Refuses at once what would stall the controller, as Kafka does. */
export function checkPartitionTotal(counts: readonly number[]): void {
  if (counts.reduce((total, count) => total + Math.max(0, count), 0) > MAX_PARTITIONS_PER_REQUEST) {
    throw new KafkaError(ErrorCode.POLICY_VIOLATION, 'Excessively large number of partitions per request.');
  }
}

export function placeNewPartitions(
  { image, random }: Controller,
  count: number,
  replicationFactor: number,
): Assignments {
  const brokers = [...image.brokers.values()].map((broker) => ({
    ...broker,
    fenced: broker.fenced || broker.inControlledShutdown,
  }));
  const refuse = (reason: string): never => {
    throw new KafkaError(
      ErrorCode.INVALID_REPLICATION_FACTOR,
      `Unable to replicate the partition ${replicationFactor} time(s): ${reason}`,
    );
  };
  if (brokers.every((broker) => broker.fenced)) refuse('All brokers are currently fenced.');
  if (replicationFactor > brokers.length) {
    refuse(
      `The target replication factor of ${replicationFactor} cannot be reached because only ${brokers.length} broker(s) are registered or some brokers have all their log directories cordoned.`,
    );
  }
  return placeReplicas(brokers, count, replicationFactor, random);
}

export function checkNewAssignments(
  { image }: Controller,
  change: Change,
  assignments: Assignments,
  { firstPartition, replicationFactor }: { firstPartition: number; replicationFactor: number | undefined },
): void {
  assignments.forEach((replicas, index) => {
    checkAssignment(image, replicas, replicationFactor);
    if (replicas.some(change.isActive)) return;
    throw new KafkaError(
      ErrorCode.INVALID_REPLICA_ASSIGNMENT,
      `All brokers specified in the manual partition assignment for partition ${firstPartition + index} are fenced or in controlled shutdown.`,
    );
  });
}
