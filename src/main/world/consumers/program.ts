import type { ConsumerSpec, ProgramStep, Seek } from '../../../shared/actors/consumer.ts';
import { UserError } from '../../../shared/user-error.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Task } from '../../runtime/task.ts';

/** What runs in one life of a consumer's process. */
export interface Program {
  readonly steps: ProgramStep[];
  /** Polled, and not processed yet. */
  readonly queued: number;
  /** Ends once it has stopped cleanly. It may never end if its process is killed. */
  run(): Task;
  stop(): void;
  seek(seek: Seek): void;
  /** Takes up a change that needs no restart. */
  retune(spec: ConsumerSpec): void;
}

/** Those of a consumer's partitions that a seek means. */
export function partitionsToSeek(
  name: string,
  assignment: readonly TopicPartition[],
  { topic, partition }: Seek,
): TopicPartition[] {
  const chosen = assignment.filter(
    (each) => each.topic === (topic ?? each.topic) && each.partition === (partition ?? each.partition),
  );
  if (chosen.length > 0) return chosen;
  if (assignment.length === 0) throw new UserError(`Consumer ${name} has no partition to seek in.`);
  throw new UserError(`Consumer ${name} can seek only in ${assignment.map(partitionName).join(', ')}.`);
}
