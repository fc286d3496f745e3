import type { NodeAction } from '../../../shared/cluster/commands.ts';
import type { NodeState, ReplicaStatus } from '../../../shared/cluster/status.ts';
import type { ReplicaRef } from '../../../shared/events/cluster.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Disk } from '../../runtime/disk.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import { tryToSave, type Machine, type MetadataStore } from '../../storage/metadata-store.ts';
import { addressOf, Broker, logFolderOf } from '../broker/broker.ts';
import type { Environment } from '../environment.ts';
import { BROKER_HANDLERS } from '../requests/index.ts';
import { requestServer } from '../requests/server.ts';
import { Gateway, type Hosts } from './gateway.ts';
import type { Candidate, Quorum } from './quorum.ts';

export interface NodeContext {
  readonly environment: Environment;
  readonly store: MetadataStore;
  readonly quorum: Quorum;
  readonly hosts: Hosts;
}

export interface SeenReplica {
  readonly ref: ReplicaRef;
  readonly status: ReplicaStatus;
}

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
  #phase: Exclude<NodeState, 'frozen'> = 'stopped';
  #serving: boolean;
  #logsLoaded = false;
  /** The port is being opened or closed, which no other action may overtake. */
  #busy = false;
  #lastSeen: SeenReplica[] = [];

  constructor(machine: Machine, context: NodeContext) {
    this.id = machine.id;
    this.rack = machine.rack;
    this.#serving = machine.serving;
    this.#context = context;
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

  /** As they are or, until a broker here knows its replicas, as they last were. */
  get replicas(): SeenReplica[] {
    const live = [...(this.broker?.replicas ?? [])].map((replica) => ({
      ref: replica.ref,
      status: replica.status(),
    }));
    return live.length > 0 ? live : this.#lastSeen;
  }

  /** Returns once the action has taken effect. */
  *act(action: NodeAction): Task {
    yield* this.#until(() => !this.#busy);
    switch (action) {
      case 'start':
        return yield* this.#start();
      case 'stop':
        return yield* this.#stop();
      case 'freeze':
        if (!this.broker) throw new UserError(`Broker ${this.id} is not running, so it cannot be frozen.`);
        return this.#change(() => this.broker?.process.freeze());
      case 'kill':
        this.#exit('killed');
        break;
      case 'power-off':
        this.#exit('powered-off');
        this.disk.powerCut();
        break;
      case 'wipe':
        this.#exit('killed');
        this.#wipe();
    }
    yield* this.#until(() => !this.#busy);
  }

  /** Begins a life. The port is already open. */
  boot(): Broker {
    const { environment, quorum } = this.#context;
    const { host, port } = this.gateway;
    const broker = new Broker({ id: this.id, rack: this.rack, host, port }, this.disk, environment, quorum);
    environment.network.assign(addressOf(this.gateway), this.id);
    this.#logsLoaded = false;
    this.#change(() => {
      this.broker = broker;
      this.#phase = 'starting';
    });
    return broker;
  }

  *loadLogs(broker: Broker): Task {
    yield* broker.lifecycle.loadLogs();
    this.#logsLoaded = true;
    for (const { ref, status } of this.#lastSeen) {
      const log = broker.logs.get(ref.topicId, ref.partition);
      if (!log?.damage)
        this.#reportGone(ref, log?.logEndOffset ?? status.logStartOffset, status.logEndOffset, 'power-loss');
    }
    this.#changed.notify();
  }

  *join(broker: Broker, resumedEpoch?: number): Task {
    const { network, faults, emit } = this.#context.environment;
    const { process } = broker;
    const server = requestServer({
      node: broker,
      nodeId: this.id,
      process,
      handlers: BROKER_HANDLERS,
      faults,
      emit,
    });
    yield* broker.lifecycle.join(resumedEpoch, () =>
      network.listen(process, addressOf(this.gateway), server),
    );
    if (this.#phase !== 'starting') return;
    this.#lastSeen = [];
    tryToSave(() => this.#setServing(true));
    this.#change(() => (this.#phase = 'running'));
  }

  /** Ends with the whole lab. No leadership moves, and a serving broker is remembered as serving. */
  *close(): Task {
    yield* this.#until(() => !this.#busy);
    const { broker } = this;
    broker?.process.thaw();
    if (this.#phase === 'stopping') yield* this.#until(() => !this.broker);
    else if (broker && this.#logsLoaded) yield* this.#closeLogs(broker);
    broker?.process.kill();
    yield* this.gateway.close();
  }

  *#start(): Task {
    const { environment, quorum } = this.#context;
    this.#change(() => this.broker?.process.thaw());
    yield* this.#until(() => this.state !== 'stopping' && !this.#busy);
    if (!this.broker) {
      this.#context.store.saveMachine(this.machine);
      yield* this.#whileBusy(this.gateway.open(), () => {
        const broker = this.boot();
        start(this.loadLogs(broker), () => this.#phase === 'starting' && start(this.join(broker)));
      });
    }
    // It may have to outwait its predecessor's session. Without a controller it stays starting.
    if (!quorum.controller || !environment.faults.connects(this.id, quorum.activeId)) return;
    yield* this.#until(
      () => this.state !== 'starting',
      2 * environment.staticSettings()['broker.session.timeout.ms'],
    );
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
    yield* this.#until(() => this.broker !== broker && !this.#busy);
  }

  *#shutDown(broker: Broker, wasRunning: boolean): Task {
    yield* until(broker.process, [this.#changed], () => this.#logsLoaded && this.broker === broker);
    if (wasRunning && this.#context.quorum.controller) yield* broker.lifecycle.handOver();
    yield* this.#closeLogs(broker);
  }

  *#closeLogs(broker: Broker): Task {
    this.#lastSeen = this.replicas;
    broker.replicas.close();
    yield* broker.lifecycle.closeLogs();
  }

  #exit(state: DownState): void {
    const { broker } = this;
    if (!broker && state !== 'powered-off') return;
    this.#setServing(false);
    this.#lastSeen = this.replicas.map(({ ref, status }) => ({
      ref,
      status: { ...status, role: 'offline' },
    }));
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
    for (const { ref, status } of this.#lastSeen)
      this.#reportGone(ref, status.logStartOffset, status.logEndOffset, 'wipe');
    this.#lastSeen = [];
  }

  #reportGone(
    replica: ReplicaRef,
    startOffset: number,
    endOffset: number,
    reason: 'power-loss' | 'wipe',
  ): void {
    if (startOffset >= endOffset) return;
    this.#context.environment.emit({ type: 'log-truncated', replica, reason, startOffset, endOffset });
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

  #until(condition: () => boolean, timeoutMs?: number): Task<boolean> {
    return until(this.#context.environment.runtime.clock, [this.#changed], condition, timeoutMs);
  }
}
