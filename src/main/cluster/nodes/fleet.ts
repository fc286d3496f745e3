import { CONTROLLER_ID, MAX_BROKERS } from '../../../shared/cluster/spec.ts';
import { isOn } from '../../../shared/faults/fault.ts';
import { startingOverrides } from '../../../shared/settings/broker.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import { UserError } from '../../../shared/user-error.ts';
import { all, poll, type Task } from '../../runtime/task.ts';
import type { ClusterDefinition, MetadataStore } from '../../storage/metadata-store.ts';
import type { Controller } from '../controller/controller.ts';
import { MetadataLog } from '../controller/metadata-log.ts';
import type { Environment } from '../environment.ts';
import type { MetadataImage } from '../metadata/image.ts';
import { SettingsView } from '../metadata/settings-view.ts';
import { BrokerNode, CLOSING, type NodeContext } from './broker-node.ts';
import { ControllerNode } from './controller-node.ts';
import { drainBroker, holdsReplicas } from './drain.ts';
import type { Hosts } from './gateway.ts';
import { impair } from './impairments.ts';
import type { Moment } from './moment.ts';
import { Quorum } from './quorum.ts';
import { startAll } from './reopen.ts';
import { restore } from './restore.ts';

const DRAIN_POLL_MS = 20;
const DRAIN_LIMIT_MS = 60_000;

/** The cluster's machines, as their operator sees them. */
export class Fleet {
  readonly controllerNode: ControllerNode | undefined;
  readonly quorum: Quorum;
  readonly image: MetadataImage;
  readonly settings: SettingsView;
  /** In order of id. */
  brokers: BrokerNode[];
  staticOverrides: Overrides;
  readonly #context: NodeContext;
  readonly #definition: ClusterDefinition;
  #leaving: BrokerNode | undefined;
  #closing = false;

  constructor(environment: Environment, store: MetadataStore, definition: ClusterDefinition, hosts: Hosts) {
    const log = new MetadataLog(store);
    this.#definition = definition;
    this.image = log.image;
    this.settings = new SettingsView(log.image, CONTROLLER_ID, () => this.staticOverrides);
    this.quorum = new Quorum(environment, store, log, () =>
      this.controllerNode ? [this.controllerNode] : this.brokers,
    );
    this.controllerNode = definition.combined ? undefined : new ControllerNode(this.quorum, environment);
    this.#context = { environment, store, quorum: this.quorum, hosts };
    this.brokers = store.machines().map((machine) => new BrokerNode(machine, this.#context));
    this.staticOverrides = overridesFor(this.brokers.length || definition.brokerCount, definition);
  }

  /** Nothing is stored until every port is ours. */
  *create(racks: readonly string[]): Task {
    this.brokers = racks.map((rack, id) => this.#newBroker(id, rack));
    for (const node of this.brokers) yield* node.gateway.open();
    const machines = this.brokers.map((node) => node.machine);
    this.#context.store.create(this.#definition, machines);
    yield* startAll(this.brokers, this.quorum);
  }

  *reopen(moment?: Moment): Task {
    for (const node of this.brokers) {
      const isPlaced = node.gateway.port !== 0;
      yield* node.gateway.open();
      if (!isPlaced) this.#context.store.saveMachine(node.machine);
    }
    yield* moment ? restore(this, this.#context.environment, moment) : startAll(this.brokers, this.quorum);
  }

  *close(): Task {
    this.#closing = true;
    this.quorum.close();
    yield* all(this.brokers.map((node) => node.close()));
    // A removal that is past its drain still has to be stored.
    yield* poll(this.#context.environment.runtime.clock, () => !this.#leaving, DRAIN_POLL_MS, Infinity);
  }

  broker(id: number): BrokerNode {
    const node = this.brokers.find((candidate) => candidate.id === id);
    if (node) return node;
    const ids = this.brokers.map((other) => other.id).join(', ');
    throw new UserError(`There is no broker ${id}. The brokers are ${ids}.`);
  }

  node(id: number): BrokerNode | ControllerNode {
    return id === this.controllerNode?.id ? this.controllerNode : this.broker(id);
  }

  onFaultsChanged(): void {
    for (const node of this.brokers) impair(node, this.#context.environment.faults);
    this.quorum.review();
  }

  /** The new broker holds nothing until partitions are created on it or moved to it, as in Kafka. */
  *add(rack: string): Task {
    if (this.brokers.length >= MAX_BROKERS)
      throw new UserError(`A cluster has at most ${MAX_BROKERS} brokers.`);
    const gap = this.brokers.findIndex((node, index) => node.id !== index);
    const node = this.#newBroker(gap < 0 ? this.brokers.length : gap, rack);
    this.#setBrokers(this.brokers.toSpliced(node.id, 0, node));
    try {
      yield* node.act('start');
    } catch (error) {
      if (!node.retired) this.#forget(node);
      throw error;
    }
  }

  /** One at a time, or two brokers could move their replicas to each other. */
  *remove(id: number): Task {
    const node = this.broker(id);
    if (this.#leaving)
      throw new UserError(`Broker ${this.#leaving.id} is still being removed. Try again when it has gone.`);
    if (this.brokers.length === 1)
      throw new UserError('A cluster needs a broker, so the last one cannot be removed.');
    this.#leaving = node;
    try {
      yield* this.#drain(node);
      // In the same event as the last check, so that no new partition can be placed on it in between.
      this.#controller().membership.unregister(id);
      yield* node.remove();
      this.#forget(node);
    } finally {
      this.#leaving = undefined;
    }
  }

  *#drain(node: BrokerNode): Task {
    const isDrained = (): boolean => {
      if (this.#closing) throw new UserError(CLOSING);
      // Each time, since partitions that are created meanwhile may be placed on it.
      if (this.quorum.controller) drainBroker(this.quorum.controller, node.id);
      return !holdsReplicas(this.image, node.id);
    };
    drainBroker(this.#controller(), node.id);
    const { clock } = this.#context.environment.runtime;
    if (yield* poll(clock, isDrained, DRAIN_POLL_MS, DRAIN_LIMIT_MS)) return;
    throw new UserError(`Broker ${node.id} still holds replicas, which go on moving. Remove it again later.`);
  }

  #newBroker(id: number, rack: string): BrokerNode {
    const { basePort } = this.#definition;
    const node = new BrokerNode({ id, rack, port: basePort && basePort + id, serving: false }, this.#context);
    // A broker deletes the logs that the metadata does not name.
    if (!node.disk.isEmpty())
      throw new UserError(`The folder broker-${id} holds logs of another cluster. Move it away first.`);
    return node;
  }

  #forget(node: BrokerNode): void {
    this.#setBrokers(this.brokers.filter((other) => other !== node));
    this.#context.store.removeMachine(node.id);
    this.#context.environment.faults.clearWhere((fault) => isOn(fault, node.id));
    this.quorum.review();
  }

  #setBrokers(brokers: BrokerNode[]): void {
    this.brokers = brokers;
    this.staticOverrides = overridesFor(brokers.length, this.#definition);
  }

  #controller(): Controller {
    const { controller } = this.quorum;
    if (!controller)
      throw new UserError('No controller is active, and only a controller can remove a broker.');
    return controller;
  }
}

/** While a cluster is smaller than it began, its starting overrides shrink too, so it can still create topics. */
function overridesFor(brokerCount: number, definition: ClusterDefinition): Overrides {
  const atFirst = startingOverrides(definition.brokerCount);
  const now = startingOverrides(Math.min(brokerCount, definition.brokerCount));
  const untouched = Object.entries(now).filter(([name]) => definition.settings[name] === atFirst[name]);
  return { ...definition.settings, ...Object.fromEntries(untouched) };
}
