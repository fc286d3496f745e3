import type { NodeAction } from '../../../shared/cluster/commands.ts';
import type { NodeState } from '../../../shared/cluster/status.ts';
import { UserError } from '../../../shared/user-error.ts';
import { addressOf } from '../../protocol/transport.ts';
import { Disk } from '../../runtime/disk.ts';
import { DiskError } from '../../runtime/file-system.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import type { Log } from '../../storage/log/log.ts';
import { tryToSave, type Machine, type MetadataStore } from '../../storage/metadata-store.ts';
import { Broker, logFolderOf } from '../broker/broker.ts';
import type { Environment } from '../environment.ts';
import { BROKER_HANDLERS } from '../requests/index.ts';
import { requestServer } from '../requests/server.ts';
import { Gateway, type Hosts } from './gateway.ts';
import { LastSeen, type SeenReplica } from './last-seen.ts';
import type { Candidate, Quorum } from './quorum.ts';

export interface NodeContext {
  readonly environment: Environment;
  readonly store: MetadataStore;
  readonly quorum: Quorum;
  readonly hosts: Hosts;
}

export const CLOSING = 'The cluster is closing.';

type DownState = 'stopped' | 'killed' | 'powered-off';

/** The machine that a broker runs on: a disk, a port, and one life of the broker after another. */
export class BrokerNode implements Candidate {
  readonly id: number;
  readonly rack: string;
  readonly disk: Disk;
  readonly gateway: Gateway;
  /** Undefined while it is down. */
  broker: Broker | undefined;
  readonly #context: NodeContext;
  readonly #changed = new Signal();
  readonly #lastSeen: LastSeen;
  #phase: Exclude<NodeState, 'frozen'> = 'stopped';
  #serving: boolean;
  #logsLoaded = false;
  /** The port is being opened or closed, which no other action may overtake. */
  #busy = false;
  /** How often it was told to go down. A start that waits for a stop to end gives way to a later one. */
  #takedowns = 0;
  /** Why its last life could not begin. */
  #failure: UserError | undefined;
  /** Once it is removed or closed for good: what every action is told. */
  #refusal: UserError | undefined;

  constructor(machine: Machine, context: NodeContext) {
    this.id = machine.id;
    this.rack = machine.rack;
    this.#serving = machine.serving;
    this.#context = context;
    this.#lastSeen = new LastSeen(context.environment.emit);
    this.disk = new Disk(context.environment.runtime.files, logFolderOf(machine.id));
    this.gateway = new Gateway(context.environment, context.hosts, machine.id, machine.port);
  }

  get machine(): Machine {
    return { id: this.id, rack: this.rack, port: this.gateway.port, serving: this.#serving };
  }

  get state(): NodeState {
    return this.broker?.process.state === 'frozen' ? 'frozen' : this.#phase;
  }

  get responsive(): boolean {
    return this.broker?.process.state === 'running';
  }

  get retired(): boolean {
    return this.#refusal !== undefined;
  }

  /** As they are or, until a broker here knows its replicas, as they last were. */
  get replicas(): readonly SeenReplica[] {
    const replicas = [...(this.broker?.replicas ?? [])];
    const live = replicas.map((each) => ({ ref: each.ref, status: each.status(), log: each.log }));
    return live.length > 0 ? live : this.#lastSeen.replicas;
  }

  logOf(topicId: string, partition: number): Log | undefined {
    return this.broker?.replicas.get(topicId, partition)?.log ?? this.#lastSeen.logOf(topicId, partition);
  }

  /** Returns once the action has taken effect. */
  *act(action: NodeAction): Task {
    yield* this.#untilUnlessRetired(() => !this.#busy);
    if (action === 'start') return yield* this.#start();
    if (action === 'freeze') return this.#freeze();
    this.#takedowns++;
    if (action === 'stop') return yield* this.#stop();

    this.#exit(action === 'power-off' ? 'powered-off' : 'killed');
    if (action === 'power-off') this.disk.powerCut();
    if (action === 'wipe') this.#wipe();
    yield* this.#until(() => !this.#busy);
  }

  /** Begins a life. The port is already open. */
  boot(): Broker {
    const { environment, quorum } = this.#context;
    const { host, port } = this.gateway;
    const broker = new Broker({ id: this.id, rack: this.rack, host, port }, this.disk, environment, quorum);
    environment.network.assign(addressOf(this.gateway), this.id);
    this.#logsLoaded = false;
    this.#failure = undefined;
    this.#change(() => {
      this.broker = broker;
      this.#phase = 'starting';
    });
    return broker;
  }

  *loadLogs(broker: Broker): Task {
    try {
      yield* broker.lifecycle.loadLogs();
    } catch (error) {
      if (!(error instanceof DiskError)) throw error;
      throw new UserError(`Broker ${this.id} cannot read its folder: ${error.message}`);
    }
    this.#logsLoaded = true;
    this.#lastSeen.onLogsLoaded(broker.logs);
    this.#changed.notify();
  }

  *join(broker: Broker, resumedEpoch?: number): Task {
    const { network, faults, emit } = this.#context.environment;
    const { process } = broker;
    const server = requestServer(broker, BROKER_HANDLERS, { nodeId: this.id, process, faults, emit });
    const listen = (): void => network.listen(process, addressOf(this.gateway), server);
    yield* broker.lifecycle.join(resumedEpoch, listen);
    if (this.#phase !== 'starting') return;
    this.#lastSeen.forget();
    tryToSave(() => this.#setServing(true));
    this.#change(() => (this.#phase = 'running'));
  }

  /** Ends with the whole lab. No leadership moves, and a serving broker is remembered as serving. */
  *close(): Task {
    yield* this.#retire(CLOSING);
    const { broker } = this;
    broker?.process.thaw();
    if (this.#phase === 'stopping') {
      broker?.lifecycle.giveUpHandOver();
      yield* this.#until(() => !this.broker && !this.#busy);
    } else if (broker && this.#logsLoaded) {
      yield* this.#closeLogs(broker);
    }
    broker?.process.kill();
    yield* this.gateway.close();
  }

  /** For a broker that was down in a snapshot, and was booted only to have its logs looked at. */
  *leaveAs(state: DownState, replicas: readonly SeenReplica[]): Task {
    this.#lastSeen.remember(replicas);
    this.#exit(state);
    yield* this.#until(() => !this.#busy);
  }

  /** Kills it for good, and deletes its folder. */
  *remove(): Task {
    yield* this.#retire(`Broker ${this.id} has been removed.`);
    this.#exit('killed');
    yield* this.#until(() => !this.#busy);
    this.disk.remove();
  }

  *#retire(reason: string): Task {
    this.#refusal = new UserError(reason);
    this.#changed.notify();
    yield* this.#until(() => !this.#busy);
  }

  *#start(): Task {
    const { environment, store, quorum } = this.#context;
    const takedowns = this.#takedowns;
    this.#change(() => this.broker?.process.thaw());
    yield* this.#untilUnlessRetired(() => this.state !== 'stopping' && !this.#busy);
    if (this.#takedowns !== takedowns) return;
    if (!this.broker) {
      store.saveMachine(this.machine);
      yield* this.#whileBusy(this.gateway.open(), () => this.#launch());
    }
    // It may have to outwait its predecessor's session. Without a controller it stays starting.
    const limitMs = quorum.willServe(this.id)
      ? 2 * environment.staticSettings()['broker.session.timeout.ms']
      : 0;
    yield* this.#untilUnlessRetired(() => this.state !== 'starting' && !this.#busy, limitMs);
    if (this.#failure) throw this.#failure;
  }

  #launch(): void {
    const broker = this.boot();
    const onLoaded = (): void => {
      if (this.#phase === 'starting' && !this.retired) start(this.join(broker));
    };
    // After this event, in which the port may still count as being opened.
    const onFailed = (error: unknown): void =>
      broker.process.soon(() => {
        if (!(error instanceof UserError)) throw error;
        this.#failure = error;
        this.#exit('killed');
      });
    start(this.loadLogs(broker), onLoaded, onFailed);
  }

  #freeze(): void {
    const { broker } = this;
    if (!broker) throw new UserError(`Broker ${this.id} is not running, so it cannot be frozen.`);
    this.#change(() => broker.process.freeze());
  }

  *#stop(): Task {
    const { broker } = this;
    if (!broker) return;
    const phase = this.#phase;
    this.#setServing(false);
    this.#change(() => {
      this.#phase = 'stopping';
      broker.process.thaw();
    });
    if (phase !== 'stopping') start(this.#shutDown(broker, phase === 'running'), () => this.#exit('stopped'));
    // Frozen on its way down, it goes on only when it is thawed.
    yield* this.#until(() => (this.broker !== broker || this.state === 'frozen') && !this.#busy);
  }

  *#shutDown(broker: Broker, wasRunning: boolean): Task {
    yield* until(broker.process, [this.#changed], () => this.#logsLoaded && this.broker === broker);
    if (wasRunning && this.#context.quorum.controller) yield* broker.lifecycle.handOver();
    yield* this.#closeLogs(broker);
  }

  *#closeLogs(broker: Broker): Task {
    this.#lastSeen.remember(this.replicas);
    broker.replicas.close();
    yield* broker.lifecycle.closeLogs();
  }

  #exit(state: DownState): void {
    const { broker } = this;
    if (!broker && state !== 'powered-off') return;
    this.#setServing(false);
    this.#lastSeen.remember(this.replicas);
    start(this.#whileBusy(this.gateway.close()));
    this.#change(() => {
      broker?.process.kill();
      this.broker = undefined;
      this.#phase = state;
    });
    this.#context.quorum.onNodeExit(this.id);
  }

  #wipe(): void {
    this.disk.wipe();
    this.#context.environment.emit({ type: 'disk-wiped', nodeId: this.id });
    this.#lastSeen.onWiped();
  }

  #setServing(serving: boolean): void {
    if (serving === this.#serving) return;
    this.#context.store.saveMachine({ ...this.machine, serving });
    this.#serving = serving;
  }

  #change(mutate: () => void): void {
    const before = this.state;
    mutate();
    if (this.state === before) return;
    this.#context.environment.emit({ type: 'node-state-changed', nodeId: this.id, state: this.state });
    this.#context.quorum.review();
    this.#changed.notifySoon(this.#context.environment.runtime.clock);
  }

  *#whileBusy(task: Task, then?: () => void): Task {
    this.#busy = true;
    try {
      yield* task;
      then?.();
    } finally {
      this.#busy = false;
      this.#changed.notifySoon(this.#context.environment.runtime.clock);
    }
  }

  *#untilUnlessRetired(condition: () => boolean, timeoutMs?: number): Task {
    yield* this.#until(() => this.retired || condition(), timeoutMs);
    if (this.#refusal) throw this.#refusal;
  }

  #until(condition: () => boolean, timeoutMs?: number): Task<boolean> {
    return until(this.#context.environment.runtime.clock, [this.#changed], condition, timeoutMs);
  }
}
