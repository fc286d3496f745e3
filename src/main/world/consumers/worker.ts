import type { ConsumerSpec, ProgramStep } from '../../../shared/actors/consumer.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import type { Process } from '../../runtime/process.ts';
import { Signal, until } from '../../runtime/signal.ts';
import type { Task } from '../../runtime/task.ts';
import { Backlog } from './backlog.ts';
import type { Destination, Workplace } from './destination.ts';

export const RETRY_AFTER_MS = 500;

/** The application let a failed write end it. */
export class SinkDownError extends UserError {}

/** The moments of the work on a record. Any of them may kill the process. */
export interface WorkHooks {
  beforeWork(record: ConsumerRecord): void;
  afterWork(record: ConsumerRecord): void;
  onSwallowed(record: ConsumerRecord): void;
  crash(error: SinkDownError): void;
}

/** Works through the records in hand, in the poll loop's own thread or in another. */
export class Worker {
  readonly backlog = new Backlog();
  /** It was given records or another spec, lost some, or was told to stop. */
  readonly changed = new Signal();
  /** The last record that it has dealt with in each partition, since the loop last took them. */
  readonly lasts = new Map<string, ConsumerRecord>();
  spec: ConsumerSpec;
  step: ProgramStep | undefined;
  /** Records at the end of the backlog that wait for their commit before the work. */
  heldBack = 0;
  isStopping = false;
  readonly #process: Process;
  readonly #destination: Destination;
  readonly #hooks: WorkHooks;
  readonly #workplace: Workplace = {
    inHand: () => this.backlog.remaining(),
    enter: (step) => (this.step = step),
  };

  constructor(process: Process, spec: ConsumerSpec, destination: Destination, hooks: WorkHooks) {
    this.#process = process;
    this.spec = spec;
    this.#destination = destination;
    this.#hooks = hooks;
  }

  get goesOn(): boolean {
    return !this.isStopping && this.#process.state !== 'dead';
  }

  get hasWork(): boolean {
    return this.backlog.size > this.heldBack;
  }

  /** Among the records whose work has not begun. */
  waiting(index: number): ConsumerRecord | undefined {
    return this.backlog.at(index + Number(this.step !== undefined));
  }

  /** Returns at the end of a batch, or when there is no more to do. */
  *workOnBatch(): Task {
    for (
      let record, isOver = false;
      !isOver && this.goesOn && this.hasWork && (record = this.backlog.at(0));
    ) {
      this.step = 'work';
      this.#hooks.beforeWork(record);
      if (this.spec.workMs > 0) yield* this.#spend(record, () => this.spec.workMs);
      const outcome = yield* this.#write(record);
      if (outcome === 'interrupted') continue;
      isOver = this.backlog.at(0) === record && this.backlog.shift();
      this.lasts.set(partitionName(record), record);
      if (outcome === 'written') this.#hooks.afterWork(record);
      else this.#hooks.onSwallowed(record);
    }
    // A dead process stays where it died, for the page to show.
    if (this.#process.state !== 'dead') this.step = undefined;
  }

  *#write(record: ConsumerRecord): Task<'written' | 'swallowed' | 'interrupted'> {
    while (this.#isWanted(record)) {
      this.step = 'write';
      if (yield* this.#destination.write(record, this.#workplace)) return 'written';
      this.step = 'sink-error';
      const { shape, onSinkError } = this.spec;
      if (shape === 'swallowed-error') return 'swallowed';
      const error = new SinkDownError(
        `The sink is down, and refused offset ${record.offset} of ${partitionName(record)}.`,
      );
      if (onSinkError === 'close') throw error;
      if (onSinkError === 'crash') this.#hooks.crash(error);
      else yield* this.#spend(record, () => RETRY_AFTER_MS);
    }
    return 'interrupted';
  }

  /** The length is asked for again at each change, since it can move while the time passes. */
  *#spend(record: ConsumerRecord, durationMs: () => number): Task {
    const startMs = this.#process.nowMs();
    for (let plannedMs = -1; plannedMs !== durationMs() && this.#isWanted(record);) {
      plannedMs = durationMs();
      const isUpset = (): boolean => plannedMs !== durationMs() || !this.#isWanted(record);
      yield* until(this.#process, [this.changed], isUpset, plannedMs - (this.#process.nowMs() - startMs));
    }
  }

  /** A seek may have dropped it. */
  #isWanted(record: ConsumerRecord): boolean {
    return this.goesOn && this.backlog.at(0) === record;
  }
}
