import { UserError } from '../../../shared/user-error.ts';
import type { ProducerRecord, TopicLayout } from '../../client/producer/record.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Random } from '../../runtime/random.ts';
import type { Task } from '../../runtime/task.ts';
import { loadSandbox } from '../../sandbox/load.ts';
import type { KeyAndValue, UserPartitioner } from '../../sandbox/partitioner.ts';

export type TextRecord = ProducerRecord & KeyAndValue;

/** Joins a user's code to a producer. Entering the sandbox is dear, so it decides ahead for a stream. */
export class CustomPartitioner {
  readonly #code: string;
  readonly #clock: Clock;
  readonly #random: Random;
  #loaded: UserPartitioner | undefined;
  #upcoming: readonly TextRecord[] = [];
  readonly #decided = new Map<ProducerRecord, number | Error>();

  constructor(code: string, clock: Clock, random: Random) {
    this.#code = code;
    this.#clock = clock;
    this.#random = random;
  }

  /** The next record needs another slice of the sandbox's time. */
  get isSliceOver(): boolean {
    return this.#decided.size === 0;
  }

  /** Call before a send. Throws a CodeError if the code does not load. */
  *load(): Task {
    if (this.#loaded?.usable) return;
    const { interpreter, UserPartitioner } = yield* loadSandbox();
    if (!this.#loaded?.usable)
      this.#loaded = new UserPartitioner(interpreter, this.#code, this.#clock, this.#random);
  }

  /** These are about to be sent, in this order. */
  expect(records: readonly TextRecord[]): void {
    this.#upcoming = records;
    this.#decided.clear();
  }

  readonly partition = (
    record: ProducerRecord,
    { partitionCount, availablePartitions }: TopicLayout,
  ): number => {
    if (!this.#decided.has(record) && this.#loaded?.usable) {
      const index = this.#upcoming.indexOf(record as TextRecord);
      const records = index === -1 ? [record as TextRecord] : this.#upcoming.slice(index);
      const answers = this.#loaded.decide(record.topic, { partitionCount, availablePartitions }, records);
      answers.forEach((answer, at) => this.#decided.set(records[at] ?? record, answer));
    }
    const answer =
      this.#decided.get(record) ?? new UserError('The sandbox was restarting. Send the record again.');
    this.#decided.delete(record);
    if (answer instanceof Error) throw answer;
    return answer;
  };

  dispose(): void {
    this.#loaded?.dispose();
  }
}
