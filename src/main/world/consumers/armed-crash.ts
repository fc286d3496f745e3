import type { CrashPlan } from '../../../shared/actors/consumer.ts';
import type { Commit } from '../../../shared/events/client.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';

/** Counts records down to a planned crash. Each `strikes` method says whether this is its moment. */
export class ArmedCrash {
  readonly plan: CrashPlan;
  #recordsToBegin: number;
  #target: ConsumerRecord | undefined;

  constructor(plan: CrashPlan) {
    this.plan = plan;
    this.#recordsToBegin = plan.atRecord;
  }

  strikesBeforeWork(record: ConsumerRecord): boolean {
    if (--this.#recordsToBegin !== 0) return false;
    this.#target = record;
    return this.plan.point === 'before-work';
  }

  strikesAfterWork(record: ConsumerRecord): boolean {
    return this.plan.point === 'after-work' && record === this.#target;
  }

  /** A commit can come before the work, so `waiting` looks among the records that have not begun. */
  strikesAfterCommit({ offsets }: Commit, waiting: (index: number) => ConsumerRecord | undefined): boolean {
    if (this.plan.point !== 'after-commit') return false;
    const target = this.#target ?? waiting(this.#recordsToBegin - 1);
    return offsets.some(
      ({ partition: { topicId, partition }, offset }) =>
        topicId === target?.topicId && partition === target.partition && offset > target.offset,
    );
  }
}
