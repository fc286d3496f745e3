import type { CommitTrigger } from '../../../shared/events/client.ts';
import type { Task } from '../../runtime/task.ts';
import { expected } from '../errors.ts';
import type { Alarm } from '../network/alarm.ts';
import type { PartitionOffset } from '../../../shared/topic-partition.ts';
import { positionsOf } from './assignment.ts';
import type { Commits } from './commits.ts';
import type { ConsumerContext } from './context.ts';

/**
 * Commits the positions, processed or not. Java has no timer for it: it commits inside the next poll,
 * by when a plain loop has finished the records. librdkafka's timer can fire in the middle of the work.
 */
export class AutoCommit {
  readonly #context: ConsumerContext;
  readonly #commits: Commits;
  readonly #isOnTimer: boolean;
  readonly #timer: Alarm | undefined;
  #intervalMs: number;
  #dueMs = 0;

  constructor(context: ConsumerContext, commits: Commits) {
    const { session } = context;
    this.#context = context;
    this.#commits = commits;
    this.#isOnTimer = session.settings['lab.auto.commit.style'] === 'librdkafka';
    this.#intervalMs = session.settings['auto.commit.interval.ms'];
    this.restartInterval();
    if (!this.#isOnTimer) return;
    this.#timer = session.alarm(() => {
      if (this.#dueMs <= session.process.nowMs()) this.#commit('timer');
      this.#timer?.ringBy(this.#dueMs);
    });
    this.#timer.ringBy(this.#dueMs);
  }

  /** The interval that is running takes the new length too. */
  changeInterval(intervalMs: number): void {
    this.#dueMs += intervalMs - this.#intervalMs;
    this.#intervalMs = intervalMs;
    this.#timer?.ringSoon();
    this.#context.loop.wake();
  }

  restartInterval(): void {
    const { process } = this.#context.session;
    if (!this.#isOnTimer || this.#dueMs <= process.nowMs())
      this.#dueMs = process.nowMs() + Math.max(1, this.#intervalMs);
  }

  commitIfDue(trigger: 'poll' | 'assign'): void {
    if (this.#isOnTimer) return;
    if (this.#dueMs <= this.#context.session.process.nowMs()) this.#commit(trigger);
    this.#context.loop.wakeBy(this.#dueMs);
  }

  /** Before partitions are given up. A failure only means that their next reader repeats more. */
  *commitAndWait(trigger: 'rebalance' | 'close', timeoutMs: number): Task {
    try {
      yield* this.#commits.sync(this.#offsets(), trigger, timeoutMs);
    } catch (error) {
      expected(error);
    }
  }

  #commit(trigger: CommitTrigger): void {
    const { session } = this.#context;
    this.restartInterval();
    this.#commits.async(this.#offsets(), trigger, (_offsets, error) => {
      if (error?.retriable && !this.#isOnTimer)
        this.#dueMs = Math.min(this.#dueMs, session.process.nowMs() + session.backoffMs(1));
    });
  }

  /** Java commits every position each time. librdkafka commits only what it has delivered since. */
  #offsets(): PartitionOffset[] {
    return positionsOf(
      this.#context.assignment.states.filter((state) => !this.#isOnTimer || state.hasUncommitted),
    );
  }
}
