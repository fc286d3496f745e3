import { ClientError } from '../errors.ts';
import {
  comparePartitions,
  partitionName,
  type PartitionOffset,
  type TopicPartition,
} from '../../../shared/topic-partition.ts';
import { AssignedPartition } from './assigned-partition.ts';

/** The partitions that a consumer reads just now, whether its group or the application chose them. */
export class Assignment {
  #partitions = new Map<string, AssignedPartition>();

  /** In the order in which they are fetched. */
  get states(): AssignedPartition[] {
    return [...this.#partitions.values()];
  }

  get partitions(): TopicPartition[] {
    return this.states.map(({ topic, partition }) => ({ topic, partition })).sort(comparePartitions);
  }

  find(partition: TopicPartition): AssignedPartition | undefined {
    return this.#partitions.get(partitionName(partition));
  }

  get(partition: TopicPartition): AssignedPartition {
    const state = this.find(partition);
    if (state) return state;
    throw new ClientError('ILLEGAL_STATE', `${partitionName(partition)} is not assigned to this consumer.`);
  }

  /** Partitions that stay keep their positions. */
  replace(partitions: readonly TopicPartition[]): void {
    const before = this.states;
    this.#partitions = new Map(
      partitions.map((partition) => [
        partitionName(partition),
        this.find(partition) ?? new AssignedPartition(partition),
      ]),
    );
    for (const state of before) if (!this.find(state)) state.forget();
  }

  /** So that a busy partition cannot fill every response and starve the rest. */
  moveToBack(state: AssignedPartition): void {
    this.#partitions.delete(partitionName(state));
    this.#partitions.set(partitionName(state), state);
  }
}

/** What a commit of these partitions would store: all that poll has handed over, processed or not. */
export function positionsOf(states: readonly AssignedPartition[]): PartitionOffset[] {
  return states
    .flatMap(({ topic, partition, validPosition }) =>
      validPosition ? { topic, partition, ...validPosition } : [],
    )
    .sort(comparePartitions);
}
