import type {
  ConsumerSpec,
  ConsumerStatus,
  CrashPlan,
  ProgramStep,
  Seek,
} from '../../../shared/actors/consumer.ts';
import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import type { ClientEvent } from '../../../shared/events/client.ts';
import type { ConsumerExit } from '../../../shared/ledger/causes.ts';
import { failureOf, type Failure } from '../../../shared/outcome.ts';
import { resolveConsumerSettings } from '../../../shared/settings/consumer.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Consumer } from '../../client/consumer/consumer.ts';
import type { ClientEnvironment } from '../../client/environment.ts';
import type { ConsumerWatch } from '../../ledger/consumer-watch.ts';
import type { Process } from '../../runtime/process.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import { connectionSettings, launch, type ClientContext } from '../context.ts';
import { Application, type ApplicationHooks } from './application.ts';
import { ArmedCrash } from './armed-crash.ts';
import { LowLevelReader } from './low-level.ts';
import { MembershipView } from './membership-view.ts';
import { Output } from './output.ts';
import type { Program } from './program.ts';
import { SinkWriter } from './sink-writer.ts';
import { clientSettingsOf } from './spec.ts';

interface Life {
  readonly process: Process;
  readonly watch: ConsumerWatch;
  readonly program: Program;
  isStopping: boolean;
}

/** A user's consumer: an application that can be started, stopped and crashed, and that the ledger watches. */
export class ConsumerActor {
  /** It started, ended or took another spec or step, or its crash was armed or called off. */
  readonly changed = new Signal();
  readonly #context: ClientContext;
  readonly #membership: MembershipView;
  #spec: ConsumerSpec;
  #life: Life | undefined;
  #ending: 'stopped' | 'crashed' | 'failed' = 'stopped';
  #armed: ArmedCrash | undefined;
  #ghost: { memberId: string; expiresMs: number } | undefined;
  #lastSteps: ProgramStep[] = [];
  #processed = 0;
  #lastFailure: Failure | null = null;

  constructor(context: ClientContext, spec: ConsumerSpec) {
    this.#context = context;
    this.#spec = spec;
    this.#membership = new MembershipView(context.clock);
  }

  get spec(): ConsumerSpec {
    return this.#spec;
  }

  get isRunning(): boolean {
    return this.#life?.isStopping === false;
  }

  get armedCrash(): CrashPlan | null {
    return this.#armed?.plan ?? null;
  }

  status(groups: readonly GroupStatus[]): ConsumerStatus {
    const [life, ghost] = [this.#life, this.#ghost];
    const { assignment, progress, pauses, memberId } = this.#membership;
    const lowLevel = life?.program instanceof LowLevelReader ? life.program.status : null;
    const isJoined = this.#membership.isJoined || lowLevel !== null;
    const isHaunting = groups.some(({ members }) =>
      members.some((member) => member.memberId === ghost?.memberId),
    );
    const secondsLeft = Math.max(
      0,
      Math.ceil(((ghost?.expiresMs ?? 0) - this.#context.clock.nowMs()) / 1000),
    );
    return {
      spec: this.spec,
      state: !life ? this.#ending : life.isStopping ? 'stopping' : isJoined ? 'running' : 'joining',
      assignment,
      progress,
      memberId,
      ghost: ghost && isHaunting ? { memberId: ghost.memberId, expiresInMs: secondsLeft * 1000 } : null,
      pauses,
      steps: life?.program.steps ?? this.#lastSteps,
      processed: this.#processed,
      queued: life?.program.queued ?? 0,
      armedCrash: this.armedCrash,
      lastFailure: this.#lastFailure,
      lowLevel,
    };
  }

  /** A change that needs a restart is made while it is stopped. */
  change(spec: ConsumerSpec): void {
    this.#spec = spec;
    this.#life?.program.retune(spec);
    this.changed.notify();
  }

  arm(plan: CrashPlan | null): void {
    this.#armed = plan ? new ArmedCrash(plan) : undefined;
    this.changed.notify();
  }

  start(): void {
    if (this.#life) return;
    const context = this.#context;
    const { name, group } = this.spec;
    const watch = context.ledger.watchConsumer(name, group);
    const environment = {
      ...launch(context, name),
      emit: (event: ClientEvent) => this.#observe(watch, event),
    };
    const program = this.#programFor(environment, watch);
    const life = { process: environment.process, watch, program, isStopping: false };
    this.#life = life;
    this.#lastFailure = null;
    this.changed.notify();
    start(
      program.run(),
      () => this.#life === life && this.#onStopped(),
      (error) => this.#life === life && this.#onFailed(error),
    );
  }

  /** If its last commit takes longer than the time, its process is killed. */
  *stop(timeoutMs: number): Task {
    const life = this.#life;
    if (!life) return;
    life.isStopping = true;
    life.program.stop();
    if (!(yield* until(this.#context.clock, [this.changed], () => this.#life !== life, timeoutMs)))
      this.#onStopped();
  }

  seek(seek: Seek): void {
    if (!this.#life || !this.isRunning)
      throw new UserError(
        `Consumer ${this.spec.name} is not running. Start it, or reset its group's offsets.`,
      );
    this.#life.program.seek(seek);
  }

  /** Returns when the step is over, or its process is. */
  *step(): Task {
    const life = this.#life;
    if (!(life?.program instanceof LowLevelReader)) return;
    let outcome: { error?: unknown } | undefined;
    const finish = (recordCount: number, error?: unknown): void => {
      this.#processed += recordCount;
      outcome = { error };
      this.changed.notify();
    };
    start(life.program.step(), finish, (error) => finish(0, error));
    yield* until(this.#context.clock, [this.changed], () => outcome !== undefined || this.#life !== life);
    if (outcome?.error) throw outcome.error;
  }

  crash(plan?: CrashPlan): void {
    if (!this.#life) return;
    const { memberId } = this.#membership;
    if (memberId)
      this.#ghost = { memberId, expiresMs: this.#context.clock.nowMs() + this.#sessionTimeoutMs() };
    if (plan) this.#armed = undefined;
    this.#context.timeline.add({ type: 'consumer-crashed', name: this.spec.name, plan });
    this.#end('crashed', 'crashed');
  }

  #sessionTimeoutMs(): number {
    return resolveConsumerSettings(clientSettingsOf(this.spec))['session.timeout.ms'];
  }

  #programFor(environment: ClientEnvironment, watch: ConsumerWatch): Program {
    const [context, spec] = [this.#context, this.spec];
    const settings = { ...clientSettingsOf(spec), ...connectionSettings(context, spec.name) };
    if (spec.shape === 'low-level') {
      const reader = new LowLevelReader(environment, spec, settings);
      context.lowLevelSteps.set(spec.name, reader.entries);
      return reader;
    }
    const client = new Consumer(environment, settings);
    const destination = spec.output
      ? new Output(context, environment, spec.name, spec.output, watch)
      : new SinkWriter(context, spec, watch);
    return new Application(environment.process, spec, client, destination, this.#hooks(watch));
  }

  #hooks(watch: ConsumerWatch): ApplicationHooks {
    return {
      onPolled: (records) => watch.polled(records),
      beforeWork: (record) => {
        if (this.#armed?.strikesBeforeWork(record)) this.crash(this.#armed.plan);
      },
      afterWork: (record) => {
        this.#processed++;
        this.#membership.onProcessed(record);
        if (this.#armed?.strikesAfterWork(record)) this.crash(this.#armed.plan);
      },
      onSwallowed: (record) => {
        this.#membership.onProcessed(record);
        watch.swallowed(record);
        if (this.#armed?.strikesAfterWork(record)) this.crash(this.#armed.plan);
      },
      crash: (error) => {
        this.#lastFailure = failureOf(error);
        this.crash();
      },
      onCommitFailed: (error) => (this.#lastFailure = failureOf(error)),
    };
  }

  #observe(watch: ConsumerWatch, event: ClientEvent): void {
    const life = this.#life;
    if (life?.watch !== watch) return;
    watch.emit(event);
    this.#membership.observe(event);
    // Were the commit to outlive the sink's rows, killing Brokerlab would skip records that were processed.
    if (event.type === 'commit-sent') this.#context.writes.flush();
    if (event.type !== 'commit-succeeded' || life.isStopping) return;
    this.#lastFailure = null;
    const { program } = life;
    if (
      program instanceof Application &&
      this.#armed?.strikesAfterCommit(event.commit, (index) => program.waiting(index))
    )
      this.crash(this.#armed.plan);
  }

  #onStopped(): void {
    this.#context.timeline.add({ type: 'consumer-stopped', name: this.spec.name });
    this.#end('stopped', 'stopped');
  }

  #onFailed(error: unknown): void {
    this.#lastFailure = failureOf(error);
    this.#context.timeline.add({
      type: 'actor-failed',
      name: this.spec.name,
      message: this.#lastFailure.message,
    });
    this.#end('failed', 'stopped');
  }

  #end(ending: 'stopped' | 'crashed' | 'failed', exit: ConsumerExit): void {
    const life = this.#life;
    this.#life = undefined;
    this.#ending = ending;
    this.#lastSteps = ending === 'stopped' ? [] : (life?.program.steps ?? []);
    life?.process.kill();
    life?.watch.ended(exit);
    this.#membership.onEnded();
    // A crash that has yet to strike counts afresh in the next life.
    this.arm(this.armedCrash);
  }
}
