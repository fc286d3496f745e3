import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { PartitionState } from '../../storage/metadata-records.ts';
import type { MetadataImage } from '../metadata/image.ts';
import { without, type PartitionChange } from './partition-change.ts';

export const isReassigning = (state: PartitionState): boolean =>
  state.addingReplicas.length + state.removingReplicas.length > 0;

/** Replicas that a reassignment is still adding do not count. */
export const replicationFactorOf = (state: PartitionState): number =>
  state.replicas.length - state.addingReplicas.length;

/** Old and new replicas stand together until the new ones are in sync (KIP-455). */
export function reassignment(state: PartitionState, target: readonly number[]): PartitionChange {
  const removingReplicas = without(state.replicas, target).sort((a, b) => a - b);
  const addingReplicas = without(target, without(state.replicas, state.addingReplicas)).sort((a, b) => a - b);
  return { replicas: [...target, ...removingReplicas], addingReplicas, removingReplicas };
}

/** Goes back to the replicas from before the reassignment. */
export function cancellation(state: PartitionState, allowsUnclean: boolean): PartitionChange {
  if (!isReassigning(state)) throw new KafkaError(ErrorCode.NO_REASSIGNMENT_IN_PROGRESS);
  const isr = without(state.isr, state.addingReplicas);
  if (isr.length === 0 && state.isr.length > 0 && !allowsUnclean) {
    throw invalid(
      'Unable to revert partition assignment because it would require an unclean leader election.',
    );
  }
  return {
    replicas: without(state.replicas, state.addingReplicas),
    isr,
    addingReplicas: [],
    removingReplicas: [],
  };
}

/** Checks replicas that a user chose. Fenced brokers count. */
export function checkAssignment(
  image: MetadataImage,
  replicas: readonly number[],
  replicationFactor?: number,
): void {
  const includes = (what: string): KafkaError => invalid(`The manual partition assignment includes ${what}.`);
  if (replicas.length === 0) throw includes('an empty replica list');
  const sorted = replicas.toSorted((a, b) => a - b);
  for (const [index, id] of sorted.entries()) {
    if (!image.brokers.has(id)) throw includes(`broker ${id}, but no such broker is registered`);
    if (id === sorted[index - 1]) throw includes(`the broker ${id} more than once`);
  }
  if (replicationFactor !== undefined && replicas.length !== replicationFactor) {
    throw includes(
      `a partition with ${replicas.length} replica(s), ` +
        `but this is not consistent with previous partitions, which have ${replicationFactor} replica(s)`,
    );
  }
}

const invalid = (message: string): KafkaError =>
  new KafkaError(ErrorCode.INVALID_REPLICA_ASSIGNMENT, message);
