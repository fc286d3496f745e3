import { UserError } from '../../../shared/user-error.ts';
import type { Timer } from '../../runtime/clock.ts';
import { Process } from '../../runtime/process.ts';
import { Signal } from '../../runtime/signal.ts';
import { tryToSave, type MetadataStore } from '../../storage/metadata-store.ts';
import type { ControllerLocator } from '../broker/controller-channel.ts';
import { controllerAddress } from '../controller/apis.ts';
import { Controller } from '../controller/controller.ts';
import type { MetadataLog } from '../controller/metadata-log.ts';
import { CONTROLLER_HANDLERS } from '../controller/requests/index.ts';
import type { Environment } from '../environment.ts';
import { requestServer } from '../requests/server.ts';

/** A node that could be the controller. */
export interface Candidate {
  readonly id: number;
  /** Its process runs and is not frozen. */
  readonly responsive: boolean;
}

/**
 * Stands for Raft, by its outcome alone: one candidate is the controller while it can reach a majority.
 * When it cannot, another takes over after the fetch timeout, in a new epoch.
 */
export class Quorum implements ControllerLocator {
  readonly changed = new Signal();
  activeId = -1;
  epoch = 0;
  readonly #environment: Environment;
  readonly #store: MetadataStore;
  readonly #log: MetadataLog;
  readonly #candidates: () => readonly Candidate[];
  #controller: Controller | undefined;
  #election: Timer | undefined;
  #isOpen = false;

  constructor(
    environment: Environment,
    store: MetadataStore,
    log: MetadataLog,
    candidates: () => readonly Candidate[],
  ) {
    this.#environment = environment;
    this.#store = store;
    this.#log = log;
    this.#candidates = candidates;
  }

  /** The controller, if one can act just now. */
  get controller(): Controller | undefined {
    return this.#hasMajority(this.activeId) ? this.#controller : undefined;
  }

  /** The first controller of a cluster that is opening, frozen so that no session runs out while logs load. */
  holdForStart(preferredId?: number): Controller {
    this.#isOpen = true;
    this.#elect(
      preferredId !== undefined && this.#hasMajority(preferredId) ? preferredId : this.#electable(),
    );
    const { controller } = this;
    if (!controller) throw new UserError("The cluster's metadata cannot be saved. Is the disk full?");
    controller.process.freeze();
    return controller;
  }

  /** Whether a broker can reach the controller, or the one that is about to be elected. */
  willServe(brokerId: number): boolean {
    const nodeId = this.controller ? this.activeId : this.#electable();
    return nodeId !== undefined && this.#environment.faults.connects(brokerId, nodeId);
  }

  /** Call after any change to a candidate or to the links between them. */
  review(): void {
    const controller = this.#controller;
    if (!controller) {
      if (!this.#election && this.#isOpen) this.#elect();
      return;
    }
    if (this.#candidates().find(({ id }) => id === this.activeId)?.responsive) controller.process.thaw();
    else controller.process.freeze();
    // A sole candidate has no rival: frozen, it stays the controller.
    if (this.#hasMajority(this.activeId) || this.#candidates().length === 1) this.#cancelElection();
    else this.#scheduleElection();
  }

  /** The controller dies with the node that runs it. */
  onNodeExit(nodeId: number): void {
    if (nodeId === this.activeId) this.#controller?.process.kill();
    else this.review();
  }

  close(): void {
    this.#isOpen = false;
    this.#controller?.process.kill();
    this.#cancelElection();
  }

  #hasMajority(nodeId: number): boolean {
    const candidates = this.#candidates();
    const reached = candidates.filter(
      ({ id, responsive }) => responsive && this.#environment.faults.connects(nodeId, id),
    );
    return reached.some(({ id }) => id === nodeId) && reached.length > candidates.length / 2;
  }

  #electable(): number | undefined {
    return this.#candidates().find(({ id }) => this.#hasMajority(id))?.id;
  }

  #scheduleElection(): void {
    const timeoutMs = this.#environment.staticSettings()['controller.quorum.fetch.timeout.ms'];
    this.#election ??= this.#environment.runtime.clock.after(timeoutMs, () => {
      this.#controller?.process.kill();
      this.#election = undefined;
      this.#elect();
    });
  }

  #cancelElection(): void {
    this.#election?.cancel();
    this.#election = undefined;
  }

  #elect(nodeId = this.#electable()): void {
    const { runtime, network, faults, emit, staticOverrides } = this.#environment;
    if (nodeId === undefined) return;
    if (!tryToSave(() => (this.epoch = this.#store.nextControllerEpoch()))) return this.#scheduleElection();
    const process = new Process(runtime.clock, nodeId);
    const random = runtime.random.fork('controller');
    const hasMajority = (): boolean => this.#hasMajority(nodeId);
    const node = new Controller({ process, random, log: this.#log, staticOverrides, hasMajority, emit });
    const server = requestServer(node, CONTROLLER_HANDLERS, { nodeId, process, faults, emit });
    network.listen(process, controllerAddress(nodeId), server);
    process.onExit(() => {
      if (this.#candidates().length > 1) this.#scheduleElection();
      this.#announce(undefined, -1);
    });
    this.#announce(node, nodeId);
  }

  #announce(controller: Controller | undefined, nodeId: number): void {
    this.#controller = controller;
    this.activeId = nodeId;
    this.#environment.emit({ type: 'controller-changed', nodeId, epoch: this.epoch });
    this.changed.notify();
  }
}
