import type { ConsumerSpec, ProgramStep, Seek } from '../../../shared/actors/consumer.ts';
import { resolveConsumerSettings } from '../../../shared/settings/consumer.ts';
import type { Consumer } from '../../client/consumer/consumer.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { ClientError } from '../../client/errors.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Process } from '../../runtime/process.ts';
import { until } from '../../runtime/signal.ts';
import { sleep, start, wait, type Task } from '../../runtime/task.ts';
import { Committer, offsetAfter } from './committer.ts';
import type { Destination } from './destination.ts';
import { Output } from './output.ts';
import { partitionsToSeek, type Program } from './program.ts';
import { clientSettingsOf } from './spec.ts';
import { RETRY_AFTER_MS, SinkDownError, Worker, type WorkHooks } from './worker.ts';

/** A worker queue pauses its partitions at this length, as a real one must to bound its memory. */
const MAX_QUEUED = 5000;

export interface ApplicationHooks extends WorkHooks {
  onPolled(records: readonly ConsumerRecord[]): void;
  onCommitFailed(error: ClientError): void;
}

/** The program that a developer would write around a consumer, in each shape and commit mode. */
export class Application implements Program {
  readonly #process: Process;
  readonly #client: Consumer;
  readonly #destination: Destination;
  readonly #transactions: Output | undefined;
  readonly #hooks: ApplicationHooks;
  readonly #worker: Worker;
  readonly #committer: Committer;
  /** Unset while the loop itself does the work. */
  #step: ProgramStep | undefined;
  #isPaused = false;
  #isCommitDue = false;
  #workerFailure: unknown;

  constructor(
    process: Process,
    spec: ConsumerSpec,
    client: Consumer,
    destination: Destination,
    hooks: ApplicationHooks,
  ) {
    this.#process = process;
    this.#client = client;
    this.#destination = destination;
    this.#transactions =
      destination instanceof Output && destination.isTransactional ? destination : undefined;
    this.#hooks = hooks;
    this.#worker = new Worker(process, spec, destination, hooks);
    this.#committer = new Committer(process, client, hooks.onCommitFailed);
  }

  get queued(): number {
    return this.#worker.backlog.size;
  }

  get steps(): ProgramStep[] {
    return [this.#step, this.#worker.step].filter((step) => step !== undefined);
  }

  waiting(index: number): ConsumerRecord | undefined {
    return this.#worker.waiting(index);
  }

  *run(): Task {
    const worker = this.#worker;
    let givesBack = true;
    try {
      yield* this.#open();
      while (worker.goesOn) {
        yield* this.#turn();
        // With records at hand and no work time, nothing in a turn waits, and the brokers share this thread.
        yield* wait((resume) => this.#process.soon(resume));
      }
      if (this.#workerFailure) throw this.#workerFailure;
    } catch (error) {
      givesBack = !(error instanceof SinkDownError);
      throw error;
    } finally {
      this.stop();
      if (this.#process.state !== 'dead') yield* this.#leave(givesBack);
    }
  }

  stop(): void {
    this.#worker.isStopping = true;
    this.#committer.finish();
    this.#client.wakeup();
    this.#worker.changed.notify();
  }

  retune(spec: ConsumerSpec): void {
    this.#client.changeAutoCommitInterval(
      resolveConsumerSettings(clientSettingsOf(spec))['auto.commit.interval.ms'],
    );
    this.#worker.spec = spec;
    this.#worker.changed.notify();
  }

  seek(seek: Seek): void {
    const client = this.#client;
    const partitions = partitionsToSeek(this.#worker.spec.name, client.assignment(), seek);
    if (seek.to === 'earliest') client.seekToBeginning(partitions);
    else if (seek.to === 'latest') client.seekToEnd(partitions);
    else for (const partition of partitions) client.seek({ ...partition, offset: seek.to });
    const names = new Set(partitions.map(partitionName));
    this.#worker.backlog.drop((record) => names.has(partitionName(record)));
    // A queue that was full may have room now.
    client.wakeup();
    this.#worker.changed.notify();
  }

  *#open(): Task {
    const { topics, shape } = this.#worker.spec;
    if (this.#transactions) this.#step = 'init-transactions';
    yield* this.#destination.open?.() ?? [];
    this.#client.subscribe(topics, { onAssigned: (partitions) => this.#resume(partitions) });
    if (shape !== 'worker-queue') return;
    start(this.#serveQueue(), undefined, (error) => {
      this.#workerFailure = error;
      this.stop();
    });
  }

  *#resume(partitions: readonly TopicPartition[]): Task {
    for (const offset of this.#destination.storedOffsets?.(partitions) ?? []) this.#client.seek(offset);
  }

  *#turn(): Task {
    const worker = this.#worker;
    const { commit, shape } = worker.spec;
    this.#step = 'poll';
    const records = yield* this.#client.poll(Infinity);
    if (records.length > 0) {
      this.#hooks.onPolled(records);
      worker.backlog.add(records);
      if (this.#transactions) return yield* this.#transact(this.#transactions, records);
      worker.heldBack = records.length;
      if (commit === 'before-work') yield* this.#commit();
      worker.heldBack = 0;
    }
    if (shape === 'worker-queue') return yield* this.#tendQueue();
    if (records.length === 0 || !worker.goesOn) return;
    this.#step = undefined;
    yield* worker.workOnBatch();
    if (commit === 'after-work') yield* this.#commit();
  }

  /** A stop in mid-batch commits what is done. After an abort, the batch is read again. */
  *#transact(output: Output, records: readonly ConsumerRecord[]): Task {
    const worker = this.#worker;
    output.begin();
    try {
      this.#step = undefined;
      yield* worker.workOnBatch();
      if (this.#process.state === 'dead') return;
      this.#step = 'send-offsets';
      const lasts = [...worker.lasts.values()];
      yield* output.commit(lasts, this.#client.groupMetadata(), () => (this.#step = 'commit-transaction'));
    } catch (error) {
      this.#step = 'abort-transaction';
      yield* output.abort();
      if (!(error instanceof ClientError)) throw error;
      this.#hooks.onCommitFailed(error);
      this.#rewind(records);
      yield* sleep(this.#process, RETRY_AFTER_MS);
    } finally {
      worker.lasts.clear();
    }
  }

  *#tendQueue(): Task {
    const { backlog, changed, lasts } = this.#worker;
    changed.notify();
    if (this.#isCommitDue) {
      const finished = this.#owned(lasts);
      this.#isCommitDue = false;
      lasts.clear();
      yield* this.#commit(finished);
    }
    if (!this.#worker.goesOn) return;
    const isFull = backlog.size >= MAX_QUEUED;
    if (isFull) this.#client.pause();
    else if (this.#isPaused) this.#client.resume();
    this.#isPaused = isFull;
  }

  *#serveQueue(): Task {
    const worker = this.#worker;
    while (worker.goesOn) {
      yield* until(this.#process, [worker.changed], () => worker.hasWork || worker.isStopping);
      yield* worker.workOnBatch();
      this.#isCommitDue = worker.spec.commit === 'after-work';
      if (worker.goesOn && (this.#isPaused || this.#isCommitDue)) this.#client.wakeup();
    }
  }

  /** Up to and with these records, or else all that poll has returned. */
  *#commit(lasts?: readonly ConsumerRecord[]): Task {
    if (!this.#worker.goesOn) return;
    this.#step = 'commit';
    yield* this.#committer.commit(this.#worker.spec.commitCall, lasts?.map(offsetAfter));
  }

  /** Giving back what it has not processed makes a stop neither skip nor repeat. A bare close() does not. */
  *#leave(givesBack: boolean): Task {
    const { backlog, spec } = this.#worker;
    this.#step = 'close';
    if (givesBack) this.#rewind(backlog.remaining());
    if (givesBack && spec.commit !== 'auto' && !this.#transactions) yield* this.#committer.commit('sync');
    yield* this.#client.close();
  }

  /** Moves back to the first of these records in each partition. */
  #rewind(records: readonly ConsumerRecord[]): void {
    const firsts = new Map(records.toReversed().map((record) => [partitionName(record), record]));
    for (const { topic, partition, offset, leaderEpoch } of this.#owned(firsts))
      this.#client.seek({ topic, partition, offset, leaderEpoch });
  }

  #owned<T>(byPartition: ReadonlyMap<string, T>): T[] {
    return this.#client.assignment().flatMap((partition) => byPartition.get(partitionName(partition)) ?? []);
  }
}
