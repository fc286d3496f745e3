import { start, type Task } from '../../../runtime/task.ts';
import { comparePartitions, without, type TopicPartition } from '../../../../shared/topic-partition.ts';
import type { AutoCommit } from '../auto-commit.ts';
import type { ConsumerContext } from '../context.ts';

/** Takes partitions on and gives them up, with the commit and the listener calls that go with it. */
export class Handover {
  readonly #context: ConsumerContext;
  readonly #autoCommit: AutoCommit | undefined;
  #commit: 'none' | 'pending' | 'done' = 'none';

  constructor(context: ConsumerContext, autoCommit: AutoCommit | undefined) {
    this.#context = context;
    this.#autoCommit = autoCommit;
  }

  /** No record may be handed over now, or the commit would not cover it. */
  get isCommitting(): boolean {
    return this.#commit === 'pending';
  }

  /** Starts the auto commit that comes before a rebalance. Returns true, once, when that is over. */
  settle(): boolean {
    const { session, loop } = this.#context;
    if (!this.#autoCommit) return true;
    if (this.#commit === 'none') {
      this.#commit = 'pending';
      start(this.#autoCommit.commitAndWait('rebalance', session.settings['max.poll.interval.ms']), () => {
        this.#commit = 'done';
        loop.wake();
      });
    }
    if (this.#commit === 'pending') return false;
    this.#commit = 'none';
    return true;
  }

  /** The listener is called even if nothing is new, as in Java. */
  *assign(partitions: readonly TopicPartition[]): Task {
    const { assignment, subscription } = this.#context;
    const added = without(partitions, assignment.partitions).sort(comparePartitions);
    assignment.replace([...assignment.partitions, ...added]);
    this.#autoCommit?.restartInterval();
    this.#commit = 'none';
    this.#report('partitions-assigned', added);
    yield* this.#listen(() => subscription.listener.onAssigned?.(added));
  }

  revoke(partitions: readonly TopicPartition[]): Task {
    return this.#drop('partitions-revoked', partitions);
  }

  loseAll(): Task {
    return this.#drop('partitions-lost', this.#context.assignment.partitions);
  }

  /** The listener runs first, while it can still commit the positions. */
  *#drop(type: 'partitions-revoked' | 'partitions-lost', partitions: readonly TopicPartition[]): Task {
    const { assignment, subscription } = this.#context;
    if (partitions.length === 0) return;
    yield* this.#listen(() => subscription.listener.onRevoked?.(partitions));
    assignment.replace(without(assignment.partitions, partitions));
    this.#report(type, partitions);
  }

  #report(
    type: 'partitions-assigned' | 'partitions-revoked' | 'partitions-lost',
    partitions: readonly TopicPartition[],
  ): void {
    const { session, view } = this.#context;
    session.emit({ type, partitions: partitions.map((partition) => view.refTo(partition)) });
  }

  /** The rebalance goes on whatever the listener throws, and poll throws it afterwards. */
  *#listen(call: () => Task | undefined): Task {
    try {
      yield* call() ?? [];
    } catch (error) {
      this.#context.loop.fail(error);
    }
  }
}
