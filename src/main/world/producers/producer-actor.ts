import type { PipelineView } from '../../../shared/actors/pipeline.ts';
import type {
  ProducerSpec,
  ProducerStatus,
  Stream,
  TransactionStatus,
} from '../../../shared/actors/producer.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { RecordInput, SendReceipt } from '../../../shared/records.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { all, start, wait, type Task } from '../../runtime/task.ts';
import { describePartition } from '../operator/operator.ts';
import type { ClientContext } from '../context.ts';
import { Life } from './life.ts';
import { pump, sendList } from './pump.ts';
import { RecordStream } from './stream.ts';
import { Tally } from './tally.ts';
import { Tracer } from './tracer.ts';

const UNINITIALIZED = { state: 'uninitialized', producerId: -1, epoch: -1 } as const;

/** A user's producer. Its process starts with its first send. */
export class ProducerActor {
  readonly #context: ClientContext;
  readonly #tally: Tally;
  readonly #tracer: Tracer;
  /** The stream was stopped or replaced, or has ended its last transaction. */
  readonly #streamChanged = new Signal();
  /** The current one, and earlier ones that still deliver what they were given. */
  readonly #lives = new Set<Life>();
  #spec: ProducerSpec;
  #current: Life | undefined;
  #state: ProducerStatus['state'] = 'idle';
  #stream: RecordStream | undefined;
  #isStreamInCharge = false;

  constructor(context: ClientContext, spec: ProducerSpec) {
    this.#context = context;
    this.#spec = spec;
    this.#tally = new Tally(spec.topic);
    this.#tracer = new Tracer(context.clock);
  }

  get spec(): ProducerSpec {
    return this.#spec;
  }

  status(): ProducerStatus {
    const { counts, acknowledgedByPartition, lastReceipt, lastFailure } = this.#tally;
    return {
      spec: this.#spec,
      state: this.#state,
      stream: this.#stream ? { ...this.#stream.spec, sent: this.#stream.sent } : null,
      ...counts,
      pending: this.#lives.values().reduce((sum, { pending }) => sum + pending, 0),
      acknowledgedByPartition,
      transaction: this.#transaction(),
      lastReceipt: lastReceipt && { ...lastReceipt },
      lastFailure,
    };
  }

  pipeline(): PipelineView {
    return {
      insides: this.#current?.client.inspect(this.#spec.topic) ?? null,
      trace: this.#tracer.trace,
      logs: this.#current?.code.logs ?? [],
    };
  }

  respec(spec: ProducerSpec): void {
    const life = this.#current;
    this.#spec = spec;
    this.#current = undefined;
    this.#tally.turnTo(spec.topic);
    this.#streamChanged.notify();
    if (life) start(life.close(), () => life.process.kill());
    if (this.#state === 'streaming' && this.#stream) this.#pump(this.#stream);
  }

  *send(input: RecordInput): Task<SendReceipt> {
    const life = this.#readyFor([input]);
    const outcome = yield* life.attend(
      wait<SendReceipt | Error>((resume) => {
        const onOutcome = (receipt: SendReceipt, error?: Error): void => resume(error ?? { ...receipt });
        start(life.send({ inputs: [input], isLast: true, onOutcome }), undefined, (error) =>
          resume(error as Error),
        );
      }),
    );
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }

  /** With no interval, it returns once the client has taken them all. */
  *sendAll(inputs: readonly RecordInput[], intervalMs: number): Task {
    const life = this.#readyFor(inputs);
    const work = life.hold(sendList(life, inputs, intervalMs));
    if (intervalMs === 0) yield* life.attend(work);
    else start(work, undefined, (error) => this.#tally.blame(error));
  }

  *transact(step: 'begin' | 'commit' | 'abort'): Task {
    this.#checkTransactional();
    if (this.#isStreamInCharge && this.#state === 'streaming')
      throw new UserError('The stream runs its own transactions. Stop it first.');
    const life = this.#readyFor([]);
    try {
      yield* life.attend(life.transact(step));
    } catch (error) {
      this.#tally.blame(error);
      throw error;
    }
  }

  startStream(spec: Stream): void {
    const { clock, random, timeline } = this.#context;
    const isOpen = !this.#isStreamInCharge && this.#transaction()?.state === 'open';
    if (spec.commitEvery) this.#checkTransactional();
    if (spec.commitEvery && isOpen) throw new UserError('Commit or abort the open transaction first.');
    if (!spec.commitEvery && !isOpen && this.#transaction())
      throw new UserError('Begin a transaction first, or have the stream commit every so many records.');
    const stream = new RecordStream(spec, clock, random.fork('stream'));
    this.#readyFor([spec]);
    this.#stream = stream;
    this.#state = 'streaming';
    timeline.add({ type: 'stream-started', name: this.#spec.name });
    this.#streamChanged.notify();
    this.#pump(stream);
  }

  stopStream(): void {
    if (this.#state !== 'streaming') return;
    this.#state = 'idle';
    this.#context.timeline.add({ type: 'stream-ended', name: this.#spec.name });
    this.#streamChanged.notify();
  }

  crash(): void {
    this.#state = 'crashed';
    this.#kill();
    this.#context.timeline.add({ type: 'producer-crashed', name: this.#spec.name });
  }

  /** Delivers what it can in the time. */
  *close(timeoutMs: number): Task {
    this.stopStream();
    const closing = (life: Life): Task =>
      wait((resume) => {
        life.process.onExit(resume);
        start(life.close(timeoutMs), resume);
      });
    yield* all([...this.#lives].map(closing));
    this.#kill();
  }

  #transaction(): TransactionStatus | null {
    if (!this.#spec.settings['transactional.id']) return null;
    return { ...(this.#current?.client.transaction ?? UNINITIALIZED), ...this.#tally.transactions };
  }

  #checkTransactional(): void {
    if (!this.#transaction())
      throw new UserError(`Transactions need a transactional.id, and ${this.#spec.name} has none.`);
  }

  /** For a partition that is not there, the client would wait max.block.ms in case it is about to be added. */
  #readyFor(inputs: readonly Pick<RecordInput, 'partition'>[]): Life {
    const highest = Math.max(...inputs.map(({ partition = -1 }) => partition));
    const topic =
      highest >= 0 && this.#context.cluster.status().topics.find(({ name }) => name === this.#spec.topic);
    if (topic) describePartition(topic, highest);
    this.#tally.lastFailure = null;
    return this.#awake();
  }

  #kill(): void {
    this.#current = undefined;
    for (const { process } of this.#lives) process.kill();
  }

  #awake(): Life {
    if (this.#state === 'crashed') this.#state = 'idle';
    if (this.#current) return this.#current;
    const life = new Life(this.#context, this.#spec, this.#tally, this.#tracer);
    this.#lives.add(life);
    life.process.onExit(() => this.#lives.delete(life));
    return (this.#current = life);
  }

  #pump(stream: RecordStream): void {
    const life = this.#awake();
    const isOn = (): boolean =>
      this.#state === 'streaming' && this.#stream === stream && this.#current === life;
    const giveUp = (error: unknown): void => {
      if (this.#current === life) this.#tally.blame(error);
      if (!isOn()) return;
      this.#state = 'idle';
      this.#context.timeline.add({
        type: 'actor-failed',
        name: this.#spec.name,
        message: failureOf(error).message,
      });
    };
    const work = pump(life, stream, isOn, this.#streamChanged);
    start(
      stream.spec.commitEvery ? this.#inCharge(life, work) : work,
      () => isOn() && this.stopStream(),
      giveUp,
    );
  }

  /** An earlier stream ends its transaction first, or a new process would fence it in the middle of that. */
  *#inCharge(life: Life, work: Task): Task {
    yield* until(life.process, [this.#streamChanged], () => !this.#isStreamInCharge);
    this.#isStreamInCharge = true;
    try {
      yield* life.attend(life.hold(work));
    } finally {
      this.#isStreamInCharge = false;
      this.#streamChanged.notifySoon(this.#context.clock);
    }
  }
}
