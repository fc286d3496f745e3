import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { PartitionState } from '../../storage/metadata-records.ts';
import type { MetadataImage } from '../metadata/image.ts';
import { without, type PartitionChange } from './partition-change.ts';

export const isReassigning = (state: PartitionState): boolean =>
  state.addingReplicas.length + state.removingReplicas.length > 0;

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
  if (replicas.length === 0) throw invalid('The manual partition assignment includes an empty replica list.');
  replicas
    .toSorted((a, b) => a - b)
    .forEach((id, index, sorted) => {
      if (!image.brokers.has(id)) {
        throw invalid(
          `The manual partition assignment includes broker ${id}, but no such broker is registered.`,
        );
      }
      if (id === sorted[index - 1])
        throw invalid(`The manual partition assignment includes the broker ${id} more than once.`);
    });
  if (replicationFactor !== undefined && replicas.length !== replicationFactor) {
    throw invalid(
      `The manual partition assignment includes a partition with ${replicas.length} replica(s), ` +
        `but this is not consistent with previous partitions, which have ${replicationFactor} replica(s).`,
    );
  }
}

const invalid = (message: string): KafkaError =>
  new KafkaError(ErrorCode.INVALID_REPLICA_ASSIGNMENT, message);
