import { KafkaError } from '../../protocol/errors.ts';
import { DiskError } from '../../runtime/file-system.ts';
import type { Task } from '../../runtime/task.ts';

/** A segment does not hold what was written to it. */
export class DamageError extends Error {
  override readonly name = 'DamageError';
  /** Of the segment. */
  readonly baseOffset: number;

  constructor(file: string, baseOffset: number, position: number, problem = 'has a corrupt batch') {
    super(`${file} ${problem} at byte ${position}.`);
    this.baseOffset = baseOffset;
  }
}

/** For a write that can be left for later. Says whether the disk took it. */
export function tryWrite(write: () => void): boolean {
  try {
    write();
    return true;
  } catch (error) {
    if (error instanceof DiskError) return false;
    throw error;
  }
}

/** For background work, whose next round tries again. Says whether the task went through. */
export function* tryTask(task: Task): Task<boolean> {
  try {
    yield* task;
    return true;
  } catch (error) {
    if (error instanceof DiskError || error instanceof KafkaError) return false;
    throw error;
  }
}
