import { Cluster } from '../../src/main/cluster/cluster.ts';
import type { Api, RequestDraftOf, ResponseOf } from '../../src/main/protocol/api.ts';
import { Connection } from '../../src/main/protocol/connection.ts';
import { errorName } from '../../src/main/protocol/errors.ts';
import { CreateTopics } from '../../src/main/protocol/messages/create-topics.ts';
import { splitBatches } from '../../src/main/protocol/records/batch.ts';
import { readRecords } from '../../src/main/protocol/records/reader.ts';
import { MemoryFileSystem } from '../../src/main/runtime/memory-file-system.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { Random } from '../../src/main/runtime/random.ts';
import type { Task } from '../../src/main/runtime/task.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { IN_MEMORY } from '../../src/main/storage/database.ts';
import { clusterCommandSchema, type NodeAction } from '../../src/shared/cluster/commands.ts';
import { clusterSpecSchema } from '../../src/shared/cluster/spec.ts';
import type { ClusterEvent } from '../../src/shared/events/cluster.ts';

export interface SimOptions {
  /** The rack of each broker. */
  racks?: string[];
  combined?: boolean;
  advertisedHost?: string;
  settings?: Record<string, string | number | boolean>;
  seed?: number;
  /** Of each message; 1 by default. */
  latencyMs?: number | (() => number);
  /** A real file, for a test that calls `reopen`. */
  databasePath?: string;
  /** For a watcher that must exist before the cluster does. */
  clock?: VirtualClock;
  onEvent?: (event: ClusterEvent) => void;
}

export const asText = (settings: object = {}) =>
  Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, String(value)]));

/** The shipped cluster on the simulated runtime. Every method lets virtual time pass until it is done. */
export class SimCluster {
  readonly clock: VirtualClock;
  readonly files: MemoryFileSystem;
  readonly events: ClusterEvent[] = [];
  readonly random: Random;
  cluster: Cluster;
  readonly #options: SimOptions;

  constructor(options: SimOptions = {}) {
    this.#options = options;
    this.clock = options.clock ?? new VirtualClock();
    this.files = new MemoryFileSystem(this.clock);
    this.random = new Random(options.seed ?? 1);
    this.cluster = this.#open();
  }

  get bootstrap() {
    return this.cluster.bootstrapServers;
  }

  run<T>(task: Task<T>, limitMs?: number): T {
    return this.clock.run(task, limitMs);
  }

  advance(durationMs: number) {
    this.clock.advance(durationMs);
  }

  /** Returns how long it took, and throws if the condition does not come to hold. */
  until(condition: () => unknown, limitMs = 600_000) {
    const startMs = this.clock.nowMs();
    if (!this.clock.advanceUntil(() => Boolean(condition()), limitMs))
      throw new Error(`Never held: ${condition}`);
    return this.clock.nowMs() - startMs;
  }

  command(command: object) {
    this.run(this.cluster.run(clusterCommandSchema.parse(command)));
  }

  act(action: NodeAction, ...nodeIds: number[]) {
    for (const nodeId of nodeIds) this.command({ type: 'node.act', action, nodeId });
  }

  /** What a built-in client is made from. Kill its process to crash it. */
  client(name = 'client') {
    const process = new Process(this.clock, name);
    return { process, dial: this.cluster.dialFrom(process), random: this.random.fork(name) };
  }

  /** A raw connection of its own, for requests that must overlap. */
  connect(brokerId: number, clientId = 'test') {
    const { process, dial } = this.client(clientId);
    const { address } = this.cluster.status().brokers.find(({ id }) => id === brokerId);
    return new Connection(process, dial, address, clientId);
  }

  /** One raw request on a new connection. Throws if no response comes. */
  request<A extends Api>(brokerId: number, api: A, body: RequestDraftOf<A>, version?: number): ResponseOf<A> {
    const connection = this.connect(brokerId);
    const { response, failure } = this.run(connection.call(api, body, { timeoutMs: 600_000, version }));
    connection.close();
    if (failure) throw new Error(`${api.name} to broker ${brokerId}: ${failure}`);
    return response;
  }

  /** `assignment` gives the replicas of each partition, the leader first. */
  createTopic(
    name: string,
    options: { partitions?: number; replicas?: number; assignment?: number[][]; settings?: object } = {},
  ) {
    const { assignment = [] } = options;
    const topic = {
      name,
      numPartitions: options.partitions ?? -1,
      replicationFactor: options.replicas ?? -1,
      assignments: assignment.map((brokerIds, partitionIndex) => ({ partitionIndex, brokerIds })),
      configs: Object.entries(asText(options.settings)).map(([setting, value]) => ({ name: setting, value })),
    };
    const { id } = this.cluster.status().brokers.find(({ state }) => state === 'running');
    const { errorCode, errorMessage } = this.request(id, CreateTopics, { topics: [topic] }).topics[0];
    if (errorCode) throw new Error(`${errorName(errorCode)}: ${errorMessage}`);
    // Until every follower has begun to fetch.
    const { latencyMs } = this.#options;
    this.advance(20 * (typeof latencyMs === 'number' ? latencyMs : 1));
  }

  partition(topic: string, partition = 0) {
    return this.cluster.status().topics.find(({ name }) => name === topic).partitions[partition];
  }

  replica(brokerId: number, topic: string, partition = 0) {
    return this.partition(topic, partition).logs.find((log) => log.brokerId === brokerId);
  }

  /** The batches in a replica's segment files, whether or not its broker runs. */
  batchesOnDisk(brokerId: number, topic: string, partition = 0): Buffer[] {
    const folder = `broker-${brokerId}/${topic}-${partition}`;
    const segments = this.files
      .list(folder)
      .filter((name) => name.endsWith('.log'))
      .sort();
    return segments.flatMap((name) => {
      const path = `${folder}/${name}`;
      return splitBatches(this.files.readNow(path, 0, this.files.sizeOf(path)));
    });
  }

  valuesOnDisk(brokerId: number, topic: string, partition = 0) {
    return this.batchesOnDisk(brokerId, topic, partition).flatMap((batch) =>
      readRecords(batch).map(({ value }) => value?.toString() ?? null),
    );
  }

  eventsOf<Type extends ClusterEvent['type']>(type: Type) {
    return this.events.filter((event): event is ClusterEvent & { type: Type } => event.type === type);
  }

  close() {
    this.run(this.cluster.close());
  }

  /** Quits the lab and opens it again. */
  reopen(meanwhile?: () => void) {
    this.close();
    meanwhile?.();
    this.cluster = this.#open();
  }

  #open() {
    const {
      racks = ['a', 'b', 'c'],
      combined,
      settings,
      latencyMs = 1,
      databasePath = IN_MEMORY,
      onEvent,
    } = this.#options;
    const emit = (event: ClusterEvent) => {
      if (event.type === 'request-crashed') throw new Error(`${event.api} crashed: ${event.stack}`);
      this.events.push(event);
      onEvent?.(event);
    };
    const runtime = {
      clock: this.clock,
      random: this.random.fork('cluster'),
      files: this.files,
      latencyMs: typeof latencyMs === 'function' ? latencyMs : () => latencyMs,
    };
    const spec = clusterSpecSchema.parse({ racks, combined, settings: asText(settings) });
    return this.run(
      Cluster.open({ runtime, databasePath, spec, emit, advertisedHost: this.#options.advertisedHost }),
    );
  }
}
