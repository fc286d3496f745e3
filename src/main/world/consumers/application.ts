import type { ConsumerSpec } from '../../../shared/actors/consumer.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Consumer } from '../../client/consumer/consumer.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { partitionName, type PartitionOffset } from '../../client/topic-partition.ts';
import type { Process } from '../../runtime/process.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, wait, type Task } from '../../runtime/task.ts';
import { Backlog } from './backlog.ts';

/** A worker queue pauses its partitions at this length, as a real one must to bound its memory. */
const MAX_QUEUED = 5000;

/** The application's moments. Any of them may kill its process. */
export interface ApplicationHooks {
  /** Asked each time, since the work time can change while it runs. */
  spec(): ConsumerSpec;
  onPolled(records: readonly ConsumerRecord[]): void;
  beforeWork(record: ConsumerRecord): void;
  afterWork(record: ConsumerRecord): void;
  onCommitFailed(error: UserError): void;
}

/** The program that a developer would write around a consumer, in each shape and commit mode. */
export class Application {
  readonly #process: Process;
  readonly #client: Consumer;
  readonly #hooks: ApplicationHooks;
  readonly #backlog = new Backlog();
  readonly #changed = new Signal();
  /** For a commit after the work: the ends of the batches that the worker has finished since the last one. */
  readonly #finished = new Map<string, PartitionOffset>();
  /** Records at the end of the backlog that wait for their commit before the work. */
  #heldBack = 0;
  #isWorking = false;
  #isPaused = false;
  #isStopping = false;

  constructor(process: Process, client: Consumer, hooks: ApplicationHooks) {
    this.#process = process;
    this.#client = client;
    this.#hooks = hooks;
  }

  get queued(): number {
    return this.#backlog.size;
  }

  /** Among the records whose work has not begun. */
  waiting(index: number): ConsumerRecord | undefined {
    return this.#backlog.at(index + Number(this.#isWorking));
  }

  /** Ends once it has stopped cleanly. It never ends if its process is killed. */
  *run(): Task {
    const { topics, shape } = this.#hooks.spec();
    this.#client.subscribe(topics);
    if (shape === 'worker-queue') start(this.#serveQueue());
    try {
      while (this.#goesOn) {
        yield* this.#turn();
        // With records at hand and no work time, nothing in a turn waits, and the brokers share this thread.
        yield* wait((resume) => this.#process.soon(resume));
      }
    } finally {
      this.stop();
      if (this.#process.state !== 'dead') yield* this.#leave();
    }
  }

  stop(): void {
    this.#isStopping = true;
    this.#client.wakeup();
    this.#changed.notify();
  }

  get #goesOn(): boolean {
    return !this.#isStopping && this.#process.state !== 'dead';
  }

  *#turn(): Task {
    const { commit, shape } = this.#hooks.spec();
    const records = yield* this.#client.poll(Infinity);
    if (records.length > 0) {
      this.#hooks.onPolled(records);
      this.#backlog.add(records);
      this.#heldBack = records.length;
      if (commit === 'before-work') yield* this.#commit();
      this.#heldBack = 0;
    }
    if (shape === 'plain-loop') {
      yield* this.#work();
      if (commit === 'after-work' && records.length > 0) yield* this.#commit();
      return;
    }
    this.#changed.notify();
    if (this.#finished.size > 0) {
      const offsets = this.#owned(this.#finished);
      this.#finished.clear();
      yield* this.#commit(offsets);
    }
    if (this.#goesOn) this.#throttle();
  }

  #throttle(): void {
    const isFull = this.#backlog.size >= MAX_QUEUED;
    if (isFull) this.#client.pause();
    else if (this.#isPaused) this.#client.resume();
    this.#isPaused = isFull;
  }

  *#serveQueue(): Task {
    while (this.#goesOn) {
      yield* until(
        this.#process,
        [this.#changed],
        () => this.#backlog.size > this.#heldBack || this.#isStopping,
      );
      yield* this.#work();
    }
  }

  *#work(): Task {
    for (let record; this.#goesOn && this.#backlog.size > this.#heldBack && (record = this.#backlog.at(0));) {
      this.#isWorking = true;
      this.#hooks.beforeWork(record);
      const { workMs, commit, shape } = this.#hooks.spec();
      if (workMs > 0) yield* until(this.#process, [this.#changed], () => this.#isStopping, workMs);
      this.#isWorking = false;
      if (!this.#goesOn) return;
      const batch = this.#backlog.shift();
      this.#hooks.afterWork(record);
      if (!batch || shape === 'plain-loop') continue;
      if (commit === 'after-work')
        for (const { topic, partition, offset, leaderEpoch } of batch)
          this.#finished.set(partitionName({ topic, partition }), {
            topic,
            partition,
            offset: offset + 1,
            leaderEpoch,
          });
      if (this.#isPaused || this.#finished.size > 0) this.#client.wakeup();
    }
  }

  *#commit(offsets?: readonly PartitionOffset[]): Task {
    if (this.#goesOn) yield* this.#tryCommit(offsets);
  }

  /** A failed commit is no reason to stop: the next one covers it, or the partition's next reader repeats it. */
  *#tryCommit(offsets?: readonly PartitionOffset[]): Task {
    try {
      yield* this.#client.commitSync(offsets);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.#hooks.onCommitFailed(error);
    }
  }

  /** Moves back to the first record that it has not processed, so that a stop neither skips nor repeats. */
  *#leave(): Task {
    const firsts = new Map(
      this.#backlog
        .remaining()
        .reverse()
        .map((record) => [partitionName(record), record]),
    );
    for (const { topic, partition, offset, leaderEpoch } of this.#owned(firsts))
      this.#client.seek({ topic, partition, offset, leaderEpoch });
    if (this.#hooks.spec().commit !== 'auto') yield* this.#tryCommit();
    yield* this.#client.close();
  }

  #owned<T>(byPartition: ReadonlyMap<string, T>): T[] {
    return this.#client.assignment().flatMap((partition) => byPartition.get(partitionName(partition)) ?? []);
  }
}
