import { CONTROLLER_ID, MAX_BROKERS } from '../../../shared/cluster/spec.ts';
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
import { BrokerNode, type NodeContext } from './broker-node.ts';
import { ControllerNode } from './controller-node.ts';
import { drainBroker } from './drain.ts';
import type { Hosts } from './gateway.ts';
import { Quorum } from './quorum.ts';
import { startAll } from './reopen.ts';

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

  constructor(environment: Environment, store: MetadataStore, definition: ClusterDefinition, hosts: Hosts) {
    const log = new MetadataLog(store);
    this.#definition = definition;
    this.staticOverrides = definition.settings;
    this.image = log.image;
    this.settings = new SettingsView(log.image, CONTROLLER_ID, () => this.staticOverrides);
    this.quorum = new Quorum(environment, store, log, () =>
      this.controllerNode ? [this.controllerNode] : this.brokers,
    );
    this.controllerNode = definition.combined ? undefined : new ControllerNode(this.quorum, environment);
    this.#context = { environment, store, quorum: this.quorum, hosts };
    this.brokers = store.machines().map((machine) => new BrokerNode(machine, this.#context));
  }

  /** Nothing is stored until every port is ours. */
  *create(racks: readonly string[]): Task {
    this.brokers = racks.map((rack, id) => this.#newBroker(id, rack));
    for (const node of this.brokers) yield* node.gateway.open();
    this.#context.store.create(
      this.#definition,
      this.brokers.map((node) => node.machine),
    );
    yield* startAll(this.brokers, this.quorum);
  }

  *reopen(): Task {
    for (const node of this.brokers) yield* node.gateway.open();
    yield* startAll(this.brokers, this.quorum);
  }

  *close(): Task {
    this.quorum.close();
    yield* all(this.brokers.map((node) => node.close()));
  }

  broker(id: number): BrokerNode {
    const node = this.brokers.find((candidate) => candidate.id === id);
    if (!node)
      throw new UserError(
        `There is no broker ${id}. The brokers are ${this.brokers.map((other) => other.id).join(', ')}.`,
      );
    return node;
  }

  node(id: number): BrokerNode | ControllerNode {
    return id === this.controllerNode?.id ? this.controllerNode : this.broker(id);
  }

  onFaultsChanged(): void {
    for (const node of this.brokers) node.disk.full = this.#context.environment.faults.isDiskFull(node.id);
    this.quorum.review();
  }

  /** The new broker holds nothing until partitions are created on it or moved to it, as in Kafka. */
  *add(rack: string): Task {
    if (this.brokers.length >= MAX_BROKERS)
      throw new UserError(`A cluster has at most ${MAX_BROKERS} brokers.`);
    const gap = this.brokers.findIndex((node, index) => node.id !== index);
    const node = this.#newBroker(gap < 0 ? this.brokers.length : gap, rack);
    this.brokers = this.brokers.toSpliced(node.id, 0, node);
    try {
      yield* node.act('start');
    } catch (error) {
      this.#forget(node);
      throw error;
    }
  }

  *remove(id: number): Task {
    const node = this.broker(id);
    if (this.brokers.length === 1)
      throw new UserError('A cluster needs a broker, so the last one cannot be removed.');
    const holdsNothing = (): boolean =>
      this.image.topics
        .values()
        .every(({ partitions }) => partitions.every(({ replicas }) => !replicas.includes(id)));

    drainBroker(this.#controller(), id);
    if (
      !(yield* poll(this.#context.environment.runtime.clock, holdsNothing, DRAIN_POLL_MS, DRAIN_LIMIT_MS))
    ) {
      throw new UserError(`Broker ${id} still holds replicas, which go on moving. Remove it again later.`);
    }
    // In the same event as the check, so that no new partition can be placed on it in between.
    this.#controller().membership.unregister(id);
    yield* node.act('kill');
    this.#capStartingOverrides();
    this.#forget(node);
    node.disk.remove();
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
    this.brokers = this.brokers.filter((other) => other !== node);
    this.#context.store.removeMachine(node.id);
    this.#context.environment.faults.clearWhere((fault) =>
      'from' in fault ? fault.from === node.id || fault.to === node.id : fault.nodeId === node.id,
    );
    this.quorum.review();
  }

  /** So that the cluster that is left can still create topics, its internal ones above all. */
  #capStartingOverrides(): void {
    const before = startingOverrides(this.brokers.length);
    const lowered = Object.entries(startingOverrides(this.brokers.length - 1)).filter(
      ([name]) => this.staticOverrides[name] === before[name],
    );
    this.staticOverrides = { ...this.staticOverrides, ...Object.fromEntries(lowered) };
    this.#context.store.saveSettings(this.staticOverrides);
  }

  #controller(): Controller {
    const { controller } = this.quorum;
    if (!controller)
      throw new UserError('No controller is active, and only a controller can remove a broker.');
    return controller;
  }
}
