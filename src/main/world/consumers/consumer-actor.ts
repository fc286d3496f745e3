import type { ConsumerSpec, ConsumerStatus, CrashPlan } from '../../../shared/actors/consumer.ts';
import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import type { ClientEvent } from '../../../shared/events/client.ts';
import type { ConsumerExit } from '../../../shared/ledger/causes.ts';
import { failureOf, type Failure } from '../../../shared/outcome.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { Consumer } from '../../client/consumer/consumer.ts';
import type { ConsumerWatch } from '../../ledger/consumer-watch.ts';
import type { Process } from '../../runtime/process.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import { connectionSettings, launch, type Stage } from '../stage.ts';
import { Application, type ApplicationHooks } from './application.ts';
import { ArmedCrash } from './armed-crash.ts';
import { MembershipView } from './membership-view.ts';

interface Life {
  readonly process: Process;
  readonly watch: ConsumerWatch;
  readonly application: Application;
  readonly sessionTimeoutMs: number;
  isStopping: boolean;
}

export function clientSettingsOf({ settings, group, commit }: ConsumerSpec): Overrides {
  return { ...settings, 'group.id': group, 'enable.auto.commit': String(commit === 'auto') };
}

/** A user's consumer: an application that can be started, stopped and crashed, and that the ledger watches. */
export class ConsumerActor {
  /** Only its work time may change while it runs. */
  spec: ConsumerSpec;
  /** It started or ended, or its crash was armed or called off. */
  readonly changed = new Signal();
  readonly #stage: Stage;
  readonly #membership = new MembershipView();
  #life: Life | undefined;
  #ending: 'stopped' | 'crashed' | 'failed' = 'stopped';
  #armed: ArmedCrash | undefined;
  #ghost: { memberId: string; expiresMs: number } | undefined;
  #processed = 0;
  #lastFailure: Failure | null = null;

  constructor(stage: Stage, spec: ConsumerSpec) {
    this.#stage = stage;
    this.spec = spec;
  }

  get isRunning(): boolean {
    return this.#life?.isStopping === false;
  }

  get armedCrash(): CrashPlan | null {
    return this.#armed?.plan ?? null;
  }

  status(groups: readonly GroupStatus[]): ConsumerStatus {
    const [life, ghost] = [this.#life, this.#ghost];
    const { assignment, progress, memberId, isJoined } = this.#membership;
    const isHaunting = groups.some(({ members }) =>
      members.some((member) => member.memberId === ghost?.memberId),
    );
    const secondsLeft = Math.max(0, Math.ceil(((ghost?.expiresMs ?? 0) - this.#stage.clock.nowMs()) / 1000));
    return {
      spec: this.spec,
      state: !life ? this.#ending : life.isStopping ? 'stopping' : isJoined ? 'running' : 'joining',
      assignment,
      progress,
      memberId,
      ghost: ghost && isHaunting ? { memberId: ghost.memberId, expiresInMs: secondsLeft * 1000 } : null,
      processed: this.#processed,
      queued: life?.application.queued ?? 0,
      armedCrash: this.armedCrash,
      lastFailure: this.#lastFailure,
    };
  }

  arm(plan: CrashPlan | null): void {
    this.#armed = plan ? new ArmedCrash(plan) : undefined;
    this.changed.notify();
  }

  start(): void {
    if (this.#life) return;
    const stage = this.#stage;
    const { name, group } = this.spec;
    const watch = stage.ledger.watchConsumer(name, group);
    const environment = { ...launch(stage, name), emit: (event: ClientEvent) => this.#observe(watch, event) };
    const { process } = environment;
    const client = new Consumer(environment, {
      ...clientSettingsOf(this.spec),
      ...connectionSettings(stage, name),
    });
    const application = new Application(process, client, this.#hooks(watch));
    const life = {
      process,
      watch,
      application,
      sessionTimeoutMs: client.settings['session.timeout.ms'],
      isStopping: false,
    };
    this.#life = life;
    this.#lastFailure = null;
    this.changed.notify();
    start(
      application.run(),
      () => this.#life === life && this.#onStopped(),
      (error) => this.#life === life && this.#onFailed(error),
    );
  }

  /** If its last commit takes longer than the time, its process is killed. */
  *stop(timeoutMs: number): Task {
    const life = this.#life;
    if (!life) return;
    life.isStopping = true;
    life.application.stop();
    if (!(yield* until(this.#stage.clock, [this.changed], () => this.#life !== life, timeoutMs)))
      this.#onStopped();
  }

  crash(plan?: CrashPlan): void {
    if (!this.#life) return;
    const { memberId } = this.#membership;
    if (memberId)
      this.#ghost = { memberId, expiresMs: this.#stage.clock.nowMs() + this.#life.sessionTimeoutMs };
    if (plan) this.#armed = undefined;
    this.#stage.timeline.add({ type: 'consumer-crashed', name: this.spec.name, plan });
    this.#end('crashed', 'crashed');
  }

  #hooks(watch: ConsumerWatch): ApplicationHooks {
    const { sinks, clock } = this.#stage;
    return {
      spec: () => this.spec,
      onPolled: (records) => watch.polled(records),
      beforeWork: (record) => {
        if (this.#armed?.strikesBeforeWork(record)) this.crash(this.#armed.plan);
      },
      afterWork: (record) => {
        this.#processed++;
        this.#membership.onProcessed(record);
        sinks.write(this.spec.group, this.spec.name, record, clock.wallMs(), watch.processed(record));
        if (this.#armed?.strikesAfterWork(record)) this.crash(this.#armed.plan);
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
    if (event.type === 'commit-sent') this.#stage.writes.flush();
    if (event.type !== 'commit-succeeded' || life.isStopping) return;
    this.#lastFailure = null;
    if (this.#armed?.strikesAfterCommit(event.commit, (index) => life.application.waiting(index)))
      this.crash(this.#armed.plan);
  }

  #onStopped(): void {
    this.#stage.timeline.add({ type: 'consumer-stopped', name: this.spec.name });
    this.#end('stopped', 'stopped');
  }

  #onFailed(error: unknown): void {
    this.#lastFailure = failureOf(error);
    this.#stage.timeline.add({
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
    life?.process.kill();
    life?.watch.ended(exit);
    this.#membership.onEnded();
    // A crash that has yet to strike counts afresh in the next life.
    this.arm(this.armedCrash);
  }
}
