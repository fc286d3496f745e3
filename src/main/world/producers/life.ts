import type { ProducerSpec } from '../../../shared/actors/producer.ts';
import type { ClientEvent } from '../../../shared/events/client.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { RecordInput } from '../../../shared/records.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Producer } from '../../client/producer/producer.ts';
import type {
  ProducerPlugins,
  ProducerRecord,
  RecordMetadata,
  SendCallback,
  TopicLayout,
} from '../../client/producer/record.ts';
import type { Process } from '../../runtime/process.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { sleep, start, wait, type Task } from '../../runtime/task.ts';
import { resting } from '../../sandbox/user-function.ts';
import { connectionSettings, launch, type ClientContext } from '../context.ts';
import type { Acknowledgement } from './code-kinds.ts';
import { keyBytesOf, valueBytesOf, type Outgoing } from './outgoing.ts';
import { needsPlacing, ProducerCode } from './producer-code.ts';
import type { Tally } from './tally.ts';
import type { Tracer } from './tracer.ts';

/** Senders wait while this many outcomes have yet to reach `onAcknowledgement`. */
const MAX_UNHEARD = 10_000;

export interface Burst {
  readonly inputs: readonly RecordInput[];
  /** Its last record is traced, whether or not one is due. */
  readonly isLast: boolean;
  /** Asked before each record. */
  readonly goesOn?: () => boolean;
  readonly onSend?: () => void;
  readonly onOutcome?: SendCallback;
}

/** One process of a producer, under one spec: the client, and the user's code joined to it. */
export class Life {
  readonly process: Process;
  readonly client: Producer;
  readonly code: ProducerCode;
  pending = 0;
  readonly #tally: Tally;
  readonly #tracer: Tracer;
  /** The records that are being sent, of which the partitioner may place several at once. */
  #upcoming: readonly Outgoing[] = [];
  #unheard: Acknowledgement[] = [];
  #isTelling = false;
  readonly #released = new Signal();
  #holds = 0;

  constructor(context: ClientContext, spec: ProducerSpec, tally: Tally, tracer: Tracer) {
    const tellLedger = context.ledger.watchProducer(spec.name);
    const emit = (event: ClientEvent): void => {
      tellLedger(event);
      tally.observe(event);
      tracer.observe(event);
    };
    const environment = { ...launch(context, spec.name), emit };
    const overrides = { ...spec.settings, ...connectionSettings(context, spec.name) };
    this.process = environment.process;
    this.code = new ProducerCode(spec, environment.process, environment.random);
    this.client = new Producer(environment, overrides, this.#plugins());
    this.#tally = tally;
    this.#tracer = tracer;
    this.process.onExit(() => this.code.dispose());
  }

  /** Hands the records to the client in order, and waits only where Java's `send` would block. */
  *send({ inputs, isLast, goesOn = () => true, onSend, onOutcome }: Burst): Task {
    const { process, client, code } = this;
    while (this.#unheard.length > MAX_UNHEARD) yield* sleep(process, 1);
    const records = yield* code.prepare(inputs, resting(process, goesOn));
    const onSettled = this.#settling(onOutcome);
    for (const record of records) {
      if (code.partitioner && needsPlacing(record)) {
        if (record !== records[0]) yield* sleep(process, 1);
        yield* code.load();
      }
      if (!goesOn()) return;
      const isTraced =
        (isLast && record === records.at(-1)) || (record === records[0] && this.#tracer.wantsAnother);
      this.#upcoming = records;
      this.#tally.counts.sent++;
      this.#tally.transactions.records++;
      this.pending++;
      if (record.skipped) this.#tally.excuse(record.skipped.at(-1));
      onSend?.();
      client.send(record, isTraced ? this.#traced(record, onSettled) : onSettled);
      if (client.isBlocked) yield* client.ready();
    }
  }

  /** For a command, which must end even if the process does not live to finish its work. */
  *attend<T>(work: Task<T>): Task<T> {
    const outcome = yield* wait<{ value: T } | { error: unknown }>((resume) => {
      const interrupt = (): void =>
        resume({ error: new UserError('The producer was ended before it heard the outcome.') });
      if (this.process.state === 'dead') return interrupt();
      const forget = this.process.onExit(interrupt);
      const finish = (ending: { value: T } | { error: unknown }): void => {
        forget();
        resume(ending);
      };
      start(
        work,
        (value) => finish({ value }),
        (error) => finish({ error }),
      );
    });
    if ('error' in outcome) throw outcome.error;
    return outcome.value;
  }

  /** Work that the end of a transaction, and of this life, waits for. */
  *hold(work: Task): Task {
    this.#holds++;
    try {
      yield* work;
    } finally {
      this.#holds--;
      this.#released.notify();
    }
  }

  /** Delivers what it can in the time. */
  *close(timeoutMs = Infinity): Task {
    const deadlineMs = this.process.nowMs() + timeoutMs;
    yield* this.#awaitRelease(timeoutMs);
    yield* this.client.close(Math.max(0, deadlineMs - this.process.nowMs()));
  }

  /** One step at a time, each after the records that were listed before it. */
  *transact(step: 'begin' | 'commit' | 'abort'): Task {
    yield* this.#awaitRelease();
    if (step === 'begin') yield* this.hold(this.begin());
    else
      yield* this.hold(step === 'commit' ? this.client.commitTransaction() : this.client.abortTransaction());
  }

  *begin(): Task {
    if (this.client.transaction?.state === 'uninitialized') yield* this.client.initTransactions();
    this.client.beginTransaction();
  }

  *#awaitRelease(timeoutMs = Infinity): Task {
    yield* until(this.process, [this.#released], () => this.#holds === 0, timeoutMs);
  }

  #settling(onOutcome: SendCallback | undefined): SendCallback {
    return (receipt, error) => {
      this.#hear(receipt, error);
      this.pending--;
      this.#tally.settle(receipt, error);
      onOutcome?.(receipt, error);
    };
  }

  #traced(record: Outgoing, onSettled: SendCallback): SendCallback {
    const settleTrace = this.#tracer.follow(record);
    return (receipt, error) => {
      settleTrace(receipt, error);
      onSettled(receipt, error);
    };
  }

  /** Each hook hands the client what the code has answered ahead. Only Outgoing records are ever sent. */
  #plugins(): ProducerPlugins {
    const { interceptors, keySerializer, valueSerializer, partitioner } = this.code;
    const serializing = (bytesOf: typeof keyBytesOf) => (sent: ProducerRecord) => {
      const record = sent as Outgoing;
      if (record.failure) throw record.failure;
      return bytesOf(record);
    };
    const mayFail = interceptors.length > 0 || keySerializer !== undefined;
    return {
      keySerializer: mayFail ? serializing(keyBytesOf) : undefined,
      valueSerializer: valueSerializer && serializing(valueBytesOf),
      partitioner: partitioner && ((record, layout) => this.#place(record as Outgoing, layout)),
    };
  }

  #place(record: Outgoing, layout: TopicLayout): number {
    if (record.decided === undefined) {
      const index = this.#upcoming.indexOf(record);
      this.code.decide(index === -1 ? [record] : this.#upcoming.slice(index), layout);
    }
    if (typeof record.decided !== 'number') throw record.decided;
    return record.decided;
  }

  #hear(metadata: RecordMetadata, error: Error | undefined): void {
    if (!this.code.hearsOutcomes) return;
    this.#unheard.push([metadata, error ? failureOf(error) : null]);
    if (this.#isTelling) return;
    this.#isTelling = true;
    this.process.soon(() => start(this.#tell()));
  }

  *#tell(): Task {
    const pace = resting(this.process);
    do {
      try {
        const failures = yield* this.code.acknowledge(this.#unheard.splice(0), pace);
        for (const failure of failures) this.#tally.excuse(failure);
      } catch (error) {
        this.#tally.blame(error);
      }
      yield* pace();
    } while (this.#unheard.length > 0);
    this.#isTelling = false;
  }
}
