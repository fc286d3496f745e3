import type { Task } from '../../../runtime/task.ts';
import { ClientError, expected } from '../../errors.ts';
import type { ConsumerContext } from '../context.ts';
import type { GroupMetadata } from '../record.ts';
import type { Handover } from './handover.ts';

/** A consumer's place in its group, under either protocol. */
export interface Membership {
  readonly metadata: GroupMetadata;
  /** Takes the steps of a rebalance that are due. Only poll calls it, and it never waits for the broker. */
  advance(handover: Handover): Task;
  /** Throws if a commit now would be pointless. */
  checkCommit(): void;
  /** Returns the error for the application. */
  onCommitRefused(error: ClientError, committer: GroupMetadata): ClientError;
  leave(reason: LeaveReason, timeoutMs: number): Task;
}

export type LeaveReason = 'close' | 'poll-timeout';

export function evictedError(): ClientError {
  return new ClientError(
    'COMMIT_FAILED',
    'The commit failed because this consumer is no longer in its group, and its partitions may have gone to another. ' +
      'Most often the work between two polls took longer than max.poll.interval.ms.',
  );
}

/** If the goodbye fails, the member's session runs out instead. */
export function* sayGoodbye({ session }: ConsumerContext, timeoutMs: number, attempt: () => Task): Task {
  try {
    yield* session.retrying('Leaving the group', timeoutMs, attempt);
  } catch (error) {
    expected(error);
  }
}
