import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { BrokerSettings } from '../../../shared/settings/broker.ts';
import { Connection } from '../../protocol/connection.ts';
import { addressOf } from '../../protocol/transport.ts';
import type { Disk } from '../../runtime/disk.ts';
import { Process } from '../../runtime/process.ts';
import type { Random } from '../../runtime/random.ts';
import { Signal } from '../../runtime/signal.ts';
import type { Task } from '../../runtime/task.ts';
import { LogManager } from '../../storage/log/log-manager.ts';
import type { BrokerLife } from '../controller/apis.ts';
import type { Coordinator, CoordinatorHost } from '../coordination/host.ts';
import type { Environment } from '../environment.ts';
import { GroupCoordinator } from '../groups/coordinator.ts';
import { MetadataImage } from '../metadata/image.ts';
import { isInternalTopic, OFFSETS_TOPIC, type InternalTopic } from '../metadata/internal-topics.ts';
import { SettingsView } from '../metadata/settings-view.ts';
import type { ReplicationHost } from '../replication/host.ts';
import type { Replica } from '../replication/replica.ts';
import { Replicas } from '../replication/replicas.ts';
import { TransactionCoordinator } from '../transactions/coordinator.ts';
import { ControllerChannel, type ControllerLocator } from './controller-channel.ts';
import { Forwarder } from './forwarder.ts';
import { ledPartition } from './led-partition.ts';
import { Lifecycle } from './lifecycle.ts';
import { ProducerIds } from './producer-ids.ts';
import { TopicCreator } from './topic-creator.ts';

export interface BrokerIdentity {
  readonly id: number;
  readonly rack: string;
  /** As advertised. */
  readonly host: string;
  readonly port: number;
}

export const logFolderOf = (brokerId: number): string => `broker-${brokerId}`;

/** One life of a broker: its parts, joined. All that outlives it is its disk. */
export class Broker implements CoordinatorHost, ReplicationHost {
  readonly id: number;
  readonly rack: string;
  readonly environment: Environment;
  readonly process: Process;
  readonly random: Random;
  readonly metadata = new MetadataImage();
  readonly metadataChanged = new Signal();
  readonly crossRackBytes = { toConsumers: 0, toFollowers: 0 };
  readonly configs: SettingsView;
  readonly logs: LogManager;
  readonly replicas: Replicas;
  readonly lifecycle: Lifecycle;
  readonly forwarder: Forwarder;
  readonly topicCreator: TopicCreator;
  readonly groups: GroupCoordinator;
  readonly transactions: TransactionCoordinator;
  readonly #producerIds: ProducerIds;
  readonly #locator: ControllerLocator;

  constructor(identity: BrokerIdentity, disk: Disk, environment: Environment, locator: ControllerLocator) {
    this.id = identity.id;
    this.rack = identity.rack;
    this.environment = environment;
    this.#locator = locator;
    this.process = new Process(environment.runtime.clock, identity.id);
    this.random = environment.runtime.random.fork(`broker-${identity.id}`);
    this.configs = new SettingsView(this.metadata, identity.id, environment.staticOverrides);
    this.logs = new LogManager({
      disk,
      process: this.process,
      random: this.random,
      settings: () => this.settings,
      topicSettings: (topic) => this.configs.topic(topic),
      cutoffMs: environment.cutoffMs,
      emit: (event) => this.emit({ ...event, brokerId: identity.id }),
      onDamaged: (log) => this.process.soon(() => this.lifecycle.onDamaged(log)),
    });
    this.replicas = new Replicas(this, (replica) => this.#onLeadershipChanged(replica));
    this.lifecycle = new Lifecycle(this, identity);
    this.forwarder = new Forwarder(this);
    this.topicCreator = new TopicCreator(this);
    this.#producerIds = new ProducerIds(this);
    this.groups = new GroupCoordinator(this);
    this.transactions = new TransactionCoordinator(this);
  }

  get settings(): BrokerSettings {
    return this.configs.broker;
  }

  get life(): BrokerLife {
    return this.lifecycle.life;
  }

  emit(event: ClusterEvent): void {
    this.environment.emit(event);
  }

  connectTo(brokerId: number, purpose?: string): Connection | undefined {
    const broker = this.metadata.brokers.get(brokerId);
    const dial = this.environment.network.dialFrom(this.process, { purpose });
    return broker && new Connection(this.process, dial, addressOf(broker), `broker-${this.id}`);
  }

  /** A channel for each use, so that a request that waits holds up no other. */
  controllerChannel(): ControllerChannel {
    const dial = this.environment.network.dialFrom(this.process);
    return new ControllerChannel(this.process, dial, this.#locator);
  }

  ensureInternalTopic(name: InternalTopic): Task<boolean> {
    return this.topicCreator.ensure(name);
  }

  nextProducerId(): Task<number | undefined> {
    return this.#producerIds.next();
  }

  #onLeadershipChanged({ ref: { topic, partition }, leader }: Replica): void {
    if (!isInternalTopic(topic)) return;
    const coordinator: Coordinator = topic === OFFSETS_TOPIC ? this.groups : this.transactions;
    if (leader) coordinator.onElected(ledPartition(leader));
    else coordinator.onResigned(partition);
  }
}
