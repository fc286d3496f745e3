import type { Commit, CommitTrigger } from '../../../shared/events/client.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import { ClientError, expected, clientFailureOf, hasCode } from '../errors.ts';
import type { Coordinator } from '../network/coordinator.ts';
import { commitOffsets, outsiderOf } from '../network/group-offsets.ts';
import type { PartitionOffset } from '../../../shared/topic-partition.ts';
import type { ConsumerContext } from './context.ts';
import type { Membership } from './group/membership.ts';
import type { GroupMetadata } from './record.ts';

export type CommitCallback = (offsets: readonly PartitionOffset[], error: ClientError | undefined) => void;

/** Stores offsets with the group's coordinator. The last write wins, even if it is lower. */
export class Commits {
  readonly #context: ConsumerContext;
  readonly #coordinator: Coordinator;
  readonly #membership: Membership;
  readonly #answered = new Signal();
  readonly #dueCallbacks: (() => void)[] = [];
  #pendingCount = 0;

  constructor(context: ConsumerContext, coordinator: Coordinator, membership: Membership) {
    this.#context = context;
    this.#coordinator = coordinator;
    this.#membership = membership;
  }

  get committer(): GroupMetadata {
    const { metadata } = this.#membership;
    return this.#context.subscription.isActive ? metadata : outsiderOf(metadata.groupId);
  }

  /** Retries what may pass, and throws the rest. */
  *sync(offsets: readonly PartitionOffset[], trigger: CommitTrigger, timeoutMs: number): Task {
    const { session } = this.#context;
    yield* this.#reported(offsets, trigger, (attempt) => session.retrying('The commit', timeoutMs, attempt));
  }

  /** One try, since a retry could overwrite a later commit. The callback runs inside a later call. */
  async(offsets: readonly PartitionOffset[], trigger: CommitTrigger, callback?: CommitCallback): void {
    const finish = (error: ClientError | undefined): void => {
      if (callback) this.#dueCallbacks.push(() => callback(offsets, error));
      this.#pendingCount--;
      this.#answered.notify();
      this.#context.loop.wake();
    };
    this.#pendingCount++;
    start(
      this.#reported(offsets, trigger, (attempt) => attempt()),
      () => finish(undefined),
      (error) => finish(expected(error)),
    );
  }

  runCallbacks(): void {
    while (!this.#context.session.crashed && this.#dueCallbacks.length > 0) this.#dueCallbacks.shift()?.();
  }

  *awaitPending(timeoutMs: number): Task {
    yield* until(this.#context.session.process, [this.#answered], () => this.#pendingCount === 0, timeoutMs);
  }

  *#reported(
    offsets: readonly PartitionOffset[],
    trigger: CommitTrigger,
    run: (attempt: () => Task) => Task,
  ): Task {
    if (offsets.length === 0) return;
    const { session, view, assignment } = this.#context;
    const commit: Commit = {
      groupId: session.settings['group.id'],
      offsets: offsets.map((entry) => ({ partition: view.refTo(entry), offset: entry.offset })),
      auto: trigger !== 'sync' && trigger !== 'async',
      trigger,
    };
    try {
      yield* run(() => this.#attempt(offsets, commit));
    } catch (error) {
      session.emit({ type: 'commit-failed', commit, failure: clientFailureOf(expected(error)) });
      throw error;
    }
    for (const entry of offsets) {
      const state = assignment.find(entry);
      if (state?.position?.offset === entry.offset) state.hasUncommitted = false;
    }
    session.emit({ type: 'commit-succeeded', commit });
  }

  *#attempt(offsets: readonly PartitionOffset[], commit: Commit): Task {
    const { session, subscription } = this.#context;
    if (subscription.isActive) this.#membership.checkCommit();
    const { committer } = this;
    session.emit({ type: 'commit-sent', commit });
    try {
      yield* commitOffsets(this.#coordinator, committer, offsets);
    } catch (error) {
      if (
        !hasCode(
          error,
          'UNKNOWN_MEMBER_ID',
          'ILLEGAL_GENERATION',
          'STALE_MEMBER_EPOCH',
          'REBALANCE_IN_PROGRESS',
        )
      )
        throw error;
      if (subscription.isActive) throw this.#membership.onCommitRefused(expected(error), committer);
      throw new ClientError(
        'COMMIT_FAILED',
        `The group ${committer.groupId} has members, so only they may commit.`,
      );
    }
  }
}
