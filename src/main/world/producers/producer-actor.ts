import type { ProducerSpec, ProducerStatus, Stream } from '../../../shared/actors/producer.ts';
import { CodeError } from '../../../shared/code-error.ts';
import { failureOf, type Failure } from '../../../shared/outcome.ts';
import type { RecordInput, SendReceipt } from '../../../shared/records.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Producer } from '../../client/producer/producer.ts';
import type { SendCallback } from '../../client/producer/record.ts';
import type { Process } from '../../runtime/process.ts';
import { all, sleep, start, wait, type Task } from '../../runtime/task.ts';
import { describePartition } from '../operator/operator.ts';
import { connectionSettings, launch, type Stage } from '../stage.ts';
import { CustomPartitioner, type TextRecord } from './custom-partitioner.ts';
import { RecordStream } from './stream.ts';

/** One process of a producer, under one spec. */
interface Life {
  readonly process: Process;
  readonly client: Producer;
  readonly partitioner: CustomPartitioner | undefined;
  pending: number;
}

/** A user's producer. Its process starts with its first send. */
export class ProducerActor {
  readonly #stage: Stage;
  #spec: ProducerSpec;
  #current: Life | undefined;
  /** The current one, and earlier ones that still deliver what they were given. */
  readonly #lives = new Set<Life>();
  #state: ProducerStatus['state'] = 'idle';
  #stream: RecordStream | undefined;
  readonly #counts = { sent: 0, acknowledged: 0, failed: 0 };
  #lastReceipt: SendReceipt | null = null;
  #lastFailure: Failure | null = null;

  constructor(stage: Stage, spec: ProducerSpec) {
    this.#stage = stage;
    this.#spec = spec;
  }

  status(): ProducerStatus {
    return {
      spec: this.#spec,
      state: this.#state,
      stream: this.#stream ? { ...this.#stream.spec, sent: this.#stream.sent } : null,
      ...this.#counts,
      pending: this.#lives.values().reduce((sum, { pending }) => sum + pending, 0),
      lastReceipt: this.#lastReceipt && { ...this.#lastReceipt },
      lastFailure: this.#lastFailure,
    };
  }

  respec(spec: ProducerSpec): void {
    const life = this.#current;
    this.#spec = spec;
    this.#current = undefined;
    this.#lastFailure = null;
    if (life) start(life.client.close(), () => life.process.kill());
    if (this.#state === 'streaming' && this.#stream) this.#pump(this.#stream);
  }

  *send(input: RecordInput): Task<SendReceipt> {
    this.#checkPartition(input);
    this.#lastFailure = null;
    const life = this.#awake();
    const record = { ...input, topic: this.#spec.topic };
    yield* life.partitioner?.load() ?? [];
    const outcome = yield* wait<SendReceipt | Error>((resume) => {
      const interrupt = (): void =>
        resume(new UserError('The producer was ended before it heard what became of the record.'));
      if (life.process.state === 'dead') return interrupt();
      const forget = life.process.onExit(interrupt);
      this.#send(life, record, (receipt, error) => {
        forget();
        resume(error ?? { ...receipt });
      });
    });
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }

  startStream(spec: Stream): void {
    this.#checkPartition(spec);
    const { clock, random, timeline } = this.#stage;
    this.#stream = new RecordStream(spec, clock, random.fork('stream'));
    this.#state = 'streaming';
    this.#lastFailure = null;
    timeline.add({ type: 'stream-started', name: this.#spec.name });
    this.#pump(this.#stream);
  }

  stopStream(): void {
    if (this.#state !== 'streaming') return;
    this.#state = 'idle';
    this.#stage.timeline.add({ type: 'stream-ended', name: this.#spec.name });
  }

  crash(): void {
    this.#state = 'crashed';
    this.#kill();
    this.#stage.timeline.add({ type: 'producer-crashed', name: this.#spec.name });
  }

  /** Delivers what it can in the time. */
  *close(timeoutMs: number): Task {
    this.stopStream();
    const closing = (life: Life): Task =>
      wait((resume) => {
        life.process.onExit(resume);
        start(life.client.close(timeoutMs), resume);
      });
    yield* all([...this.#lives].map(closing));
    this.#kill();
  }

  /** The client would wait for max.block.ms, in case the partition is about to be added. */
  #checkPartition({ partition }: RecordInput): void {
    if (partition === undefined) return;
    const topic = this.#stage.cluster.status().topics.find(({ name }) => name === this.#spec.topic);
    if (topic) describePartition(topic, partition);
  }

  #kill(): void {
    this.#current = undefined;
    for (const { process } of this.#lives) process.kill();
  }

  #awake(): Life {
    if (this.#state === 'crashed') this.#state = 'idle';
    if (this.#current) return this.#current;
    const stage = this.#stage;
    const { name, settings, partitioner: code } = this.#spec;
    const environment = { ...launch(stage, name), emit: stage.ledger.watchProducer(name) };
    const { process, random } = environment;
    const partitioner = code === null ? undefined : new CustomPartitioner(code, process, random.fork('code'));
    const overrides = { ...settings, ...connectionSettings(stage, name) };
    const client = new Producer(environment, overrides, { partitioner: partitioner?.partition });
    const life = { process, client, partitioner, pending: 0 };
    this.#lives.add(life);
    process.onExit(() => {
      this.#lives.delete(life);
      partitioner?.dispose();
    });
    return (this.#current = life);
  }

  #send(life: Life, record: TextRecord, onOutcome?: SendCallback): void {
    this.#counts.sent++;
    life.pending++;
    life.client.send(record, (receipt, error) => {
      life.pending--;
      this.#counts[error ? 'failed' : 'acknowledged']++;
      if (error) this.#lastFailure = failureOf(error);
      else this.#lastReceipt = receipt;
      onOutcome?.(receipt, error);
    });
  }

  #pump(stream: RecordStream): void {
    const life = this.#awake();
    const isOn = (): boolean =>
      this.#state === 'streaming' && this.#stream === stream && this.#current === life;
    const giveUp = (error: unknown): void => {
      if (!isOn()) return;
      this.#state = 'idle';
      this.#lastFailure = failureOf(error);
      this.#stage.timeline.add({
        type: 'actor-failed',
        name: this.#spec.name,
        message: this.#lastFailure.message,
      });
    };
    // Broken code would fail every record after this one too, and might take long over each.
    const onOutcome: SendCallback = (_receipt, error) => error instanceof CodeError && giveUp(error);
    start(this.#sendAsDue(life, stream, isOn, onOutcome), () => isOn() && this.stopStream(), giveUp);
  }

  *#sendAsDue(life: Life, stream: RecordStream, isOn: () => boolean, onOutcome: SendCallback): Task {
    const { process, client, partitioner } = life;
    while (isOn()) {
      const records = stream.due(this.#spec.topic);
      const custom = stream.spec.partition === undefined ? partitioner : undefined;
      custom?.expect(records);
      for (const record of records) {
        if (custom?.isSliceOver) {
          if (record !== records[0]) yield* sleep(process, 1);
          yield* custom.load();
        }
        if (!isOn()) return;
        stream.sent++;
        this.#send(life, record, onOutcome);
        yield* client.ready();
      }
      if (stream.isOver) return;
      yield* sleep(process, Math.max(1, stream.waitMs));
    }
  }
}
