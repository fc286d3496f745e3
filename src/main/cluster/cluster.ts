import type { ClusterCommand } from '../../shared/cluster/commands.ts';
import type { ControllerView } from '../../shared/cluster/controller-view.ts';
import type { GroupStatus } from '../../shared/cluster/groups.ts';
import { LOOPBACK, type ClusterSpec } from '../../shared/cluster/spec.ts';
import type { ClusterStatus } from '../../shared/cluster/status.ts';
import type { ClusterEvent } from '../../shared/events/cluster.ts';
import { BROKER_SETTINGS, startingOverrides } from '../../shared/settings/broker.ts';
import { resolveSettings } from '../../shared/settings/parse.ts';
import { UserError } from '../../shared/user-error.ts';
import {
  addressOf,
  type KafkaDial,
  type RequestMessage,
  type ResponseMessage,
} from '../protocol/transport.ts';
import { Network, type Wiretap } from '../runtime/network.ts';
import type { Process } from '../runtime/process.ts';
import type { Task } from '../runtime/task.ts';
import { MetadataStore, type ClusterDefinition } from '../storage/metadata-store.ts';
import { runCommand } from './commands.ts';
import { controllerView } from './controller-view.ts';
import { Announcements } from './coordination/announcements.ts';
import type { ClusterRuntime, Environment } from './environment.ts';
import { Faults } from './faults.ts';
import { heldTopic, type HeldTopic } from './held-logs.ts';
import { CLUSTER_DEFAULTS } from './metadata/settings-view.ts';
import { CLOSING } from './nodes/broker-node.ts';
import { Fleet } from './nodes/fleet.ts';
import type { Moment } from './nodes/moment.ts';
import { momentOf } from './nodes/restore.ts';
import { cutoffMs } from './shelf-time.ts';
import { brokerStatus, deletionStatuses, topicStatuses } from './status.ts';

export { EVERY_CLIENT, OUTSIDE_HOST } from '../../shared/faults/reach.ts';
export { OPERATOR_HOST } from './faults.ts';

export interface ClusterOptions {
  readonly runtime: ClusterRuntime;
  readonly databasePath: string;
  /** Used only if the database holds no cluster yet. */
  readonly spec?: ClusterSpec | undefined;
  /** Moves a saved cluster for good, so that broker i listens on this plus i. */
  readonly basePort?: number | undefined;
  /** Given with the files of a snapshot, at their first opening. */
  readonly moment?: Moment | undefined;
  readonly listenHost?: string | undefined;
  readonly advertisedHost?: string | undefined;
  readonly wiretap?: Wiretap<RequestMessage, ResponseMessage>;
  emit(event: ClusterEvent): void;
}

/** A whole cluster: its nodes, the network between them, and the commands that break it. */
export class Cluster {
  readonly #store: MetadataStore;
  readonly #environment: Environment;
  readonly #fleet: Fleet;
  readonly #combined: boolean;
  #closing = false;

  /** Returns once the cluster takes writes. If it throws, it has left nothing open. */
  static *open(options: ClusterOptions): Task<Cluster> {
    const store = new MetadataStore(options.databasePath);
    options.runtime.onHalt?.(() => store.close());
    let cluster: Cluster | undefined;
    try {
      if (options.basePort !== undefined) store.movePorts(options.basePort);
      const { moment, runtime } = options;
      if (moment)
        store.unshelve({ fromMs: moment.atMs, toMs: runtime.clock.wallMs() }, moment.controller.epoch);
      const stored = store.definition();
      const definition = stored ?? define(options);
      cluster = new Cluster(options, store, definition);
      if (stored) yield* cluster.#fleet.reopen(moment);
      else yield* cluster.#fleet.create(options.spec?.racks ?? []);
      return cluster;
    } catch (error) {
      if (cluster) yield* cluster.close();
      else store.close();
      throw error;
    }
  }

  private constructor(options: ClusterOptions, store: MetadataStore, definition: ClusterDefinition) {
    const { runtime, listenHost = LOOPBACK } = options;
    const emit = (event: ClusterEvent): void => {
      if (!this.#closing) options.emit(event);
    };
    const faults = new Faults(emit, () => {
      this.#environment.network.retryBlocked();
      this.#fleet.onFaultsChanged();
    });
    const shelvings = store.shelvings();
    this.#store = store;
    this.#combined = definition.combined;
    this.#environment = {
      clusterId: definition.clusterId,
      runtime,
      faults,
      announcements: new Announcements(),
      network: new Network(
        runtime.clock,
        (route) => faults.delayMs(route) + (runtime.latencyMs?.(route) ?? 0),
        options.wiretap,
      ),
      cutoffMs: (ageMs) => cutoffMs(runtime.clock.wallMs(), ageMs, shelvings),
      staticOverrides: () => this.#fleet.staticOverrides,
      staticSettings: () => this.#fleet.settings.broker,
      emit,
    };
    const advertisedHost =
      options.advertisedHost ?? (/^(0\.0\.0\.0|::)$/.test(listenHost) ? LOOPBACK : listenHost);
    this.#fleet = new Fleet(this.#environment, store, definition, { listenHost, advertisedHost });
  }

  get bootstrapServers(): string {
    return this.#fleet.brokers.map(({ gateway }) => addressOf(gateway)).join(',');
  }

  /** How a client inside this process reaches the brokers. */
  dialFrom(process: Process): KafkaDial {
    return this.#environment.network.dialFrom(process);
  }

  /** Returns once the command has taken effect. */
  *run(command: ClusterCommand): Task {
    if (this.#closing) throw new UserError(CLOSING);
    yield* runCommand(command, this.#fleet, this.#environment.faults);
  }

  status(): ClusterStatus {
    const { brokers, quorum, controllerNode, image, settings, staticOverrides } = this.#fleet;
    return {
      clusterId: this.#environment.clusterId,
      combined: this.#combined,
      controller: {
        id: quorum.activeId,
        epoch: quorum.epoch,
        ...(controllerNode && { state: controllerNode.state }),
      },
      bootstrapServers: this.bootstrapServers,
      overrides: { ...staticOverrides, ...image.overrides(CLUSTER_DEFAULTS) },
      brokers: brokers.map((node) => brokerStatus(node, image)),
      topics: topicStatuses(brokers, image, settings),
      deletions: deletionStatuses(brokers, image),
      faults: this.#environment.faults.list(),
    };
  }

  /** The logs of a topic's replicas, to be looked at and never changed. Undefined if there is no such topic. */
  held(topic: string): HeldTopic | undefined {
    return heldTopic(this.#fleet, topic);
  }

  controllerView(): ControllerView {
    return controllerView(this.#fleet);
  }

  /** Each group once: a broker that was cut off may still believe that it coordinates some. */
  groups(): GroupStatus[] {
    const { brokers, image } = this.#fleet;
    const isFenced = ({ id }: { id: number }): number => Number(image.brokers.get(id)?.fenced ?? true);
    const fencedFirst = brokers.toSorted((a, b) => isFenced(b) - isFenced(a));
    const groups = fencedFirst.flatMap(({ broker }) => broker?.groups.summaries() ?? []);
    return [...new Map(groups.map((group) => [group.groupId, group])).values()];
  }

  /** Copies the metadata to a new file, and gives all else that the brokers' files do not hold. */
  capture(databasePath: string): Moment {
    this.#store.copyTo(databasePath);
    return momentOf(this.#fleet, this.#environment);
  }

  *close(): Task {
    this.#closing = true;
    yield* this.#fleet.close();
    this.#store.close();
  }
}

function define({ spec, runtime }: ClusterOptions): ClusterDefinition {
  if (!spec) throw new UserError('This folder holds no cluster.');
  const settings = { ...startingOverrides(spec.racks.length), ...spec.settings };
  resolveSettings('broker', BROKER_SETTINGS, settings);
  const { combined, port: basePort, racks } = spec;
  return { clusterId: runtime.random.uuid(), combined, basePort, brokerCount: racks.length, settings };
}
