import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import type { Api, RequestDraftOf, ResponseOf } from '../../../src/main/protocol/api.ts';
import { Connection, type Reply } from '../../../src/main/protocol/connection.ts';
import { tcpDial } from '../../../src/main/protocol/wire/tcp-dial.ts';
import { LiveClock } from '../../../src/main/runtime/live-clock.ts';
import { Process } from '../../../src/main/runtime/process.ts';
import { toPromise } from '../../../src/main/runtime/task.ts';
import { BROKER_IDS } from './apache-kafka.ts';
import type { Cluster, Flushed } from './cluster.ts';
import { Normaliser } from './normalise.ts';

const PATIENCE_MS = 40_000;

/**
 * What Kafka must be seen to answer, so that two clusters cannot agree by failing alike. Against an object,
 * text names the errors in it, or `NONE`. Anything else must match the part of the answer that it covers.
 */
export type Pin = unknown;

export interface Sight {
  label: string;
  value: unknown;
  kafka?: Pin;
  /** Only where Brokerlab differs on purpose. */
  brokerlab?: Pin;
}

export interface CallOptions {
  version?: number;
  clientId?: string;
}

/** One run of one case against one cluster. The case cannot tell which cluster that is. */
export class Stage {
  readonly sights: Sight[] = [];
  /** Each as `Produce v3`. */
  readonly requestsSent = new Set<string>();
  readonly topicNames = new Set<string>();
  readonly downNodes = new Set<number>();
  readonly #cluster: Cluster;
  readonly #prefix: string;
  readonly #versions: ReadonlyMap<Api, number>;
  readonly #normaliser = new Normaliser();
  readonly #clock = new LiveClock();
  readonly #process = new Process(this.#clock, 'referee');
  readonly #connections: { key: string; connection: Connection }[] = [];

  constructor(cluster: Cluster, prefix: string, versions: ReadonlyMap<Api, number>) {
    this.#cluster = cluster;
    this.#prefix = prefix;
    this.#versions = versions;
    this.alias(prefix, '');
    for (const id of BROKER_IDS) this.alias(cluster.address(id), `<broker ${id}>`);
  }

  get liveBrokers(): number[] {
    return BROKER_IDS.filter((id) => !this.downNodes.has(id));
  }

  address(brokerId: number): string {
    return this.#cluster.address(brokerId);
  }

  segmentPath(brokerId: number, topic: string): string {
    return this.#cluster.segmentPath(brokerId, topic);
  }

  /** A name that no other case uses. What is seen shows it without its prefix. */
  name(name: string): string {
    return this.#prefix + name;
  }

  alias(text: string, alias: string): void {
    this.#normaliser.alias(text, alias);
  }

  version(api: Api): number {
    return this.#versions.get(api) ?? api.maxVersion;
  }

  /** Notes something that both clusters must agree on, in whole. */
  see(label: string, value: unknown, kafka?: Pin): void {
    this.sights.push({ label, value: this.#normaliser.normalise(value), kafka });
  }

  /** Notes a difference that docs/compatibility.md explains. */
  seeDifference(label: string, value: unknown, pins: { kafka: Pin; brokerlab: Pin }): void {
    this.sights.push({ label, value: this.#normaliser.normalise(value), ...pins });
  }

  /** One that has nothing in flight, since a parked request holds up those behind it. */
  connection(brokerId: number, clientId = 'referee'): Connection {
    const key = `${brokerId} ${clientId}`;
    const idle = this.#connections.find((each) => each.key === key && each.connection.inFlightCount === 0);
    if (idle) return idle.connection;
    const connection = new Connection(
      this.#process,
      tcpDial(this.#process),
      this.address(brokerId),
      clientId,
    );
    this.#connections.push({ key, connection });
    return connection;
  }

  tryCall<A extends Api>(
    brokerId: number,
    api: A,
    request: RequestDraftOf<A>,
    { version = this.version(api), clientId }: CallOptions = {},
  ): Promise<Reply<A>> {
    this.requestsSent.add(`${api.name} v${version}`);
    const connection = this.connection(brokerId, clientId);
    return toPromise(connection.call(api, request, { version, timeoutMs: PATIENCE_MS }));
  }

  async call<A extends Api>(
    brokerId: number,
    api: A,
    request: RequestDraftOf<A>,
    options?: CallOptions,
  ): Promise<ResponseOf<A>> {
    const { response, failure } = await this.tryCall(brokerId, api, request, options);
    if (failure) throw new Error(`${api.name} to broker ${brokerId}: ${failure}`);
    return response;
  }

  /** Asks until the answer is as wanted, and returns it. */
  async until<T>(ask: () => Promise<T>, isWanted: (answer: T) => unknown): Promise<T> {
    const deadlineMs = performance.now() + PATIENCE_MS;
    for (let pauseMs = 10; ; pauseMs = Math.min(2 * pauseMs, 100)) {
      const answer = await ask();
      if (isWanted(answer)) return answer;
      if (performance.now() > deadlineMs) {
        const last = inspect(this.#normaliser.normalise(answer), { depth: 6, breakLength: Infinity });
        throw new Error(`Waited in vain for ${isWanted}. The last answer was ${last}`);
      }
      await sleep(pauseMs);
    }
  }

  stop(...nodeIds: number[]): Promise<void> {
    return this.#takeDown(nodeIds, (id) => this.#cluster.stop(id));
  }

  kill(...nodeIds: number[]): Promise<void> {
    return this.#takeDown(nodeIds, (id) => this.#cluster.kill(id));
  }

  freeze(...nodeIds: number[]): Promise<void> {
    return this.#takeDown(nodeIds, (id) => this.#cluster.freeze(id));
  }

  powerOff(flushed: Flushed, ...brokerIds: number[]): Promise<void> {
    return this.#takeDown(brokerIds, (id) => this.#cluster.powerOff(id, flushed));
  }

  /** Starts or thaws. */
  async start(...nodeIds: number[]): Promise<void> {
    await Promise.all(nodeIds.map((id) => this.#cluster.start(id)));
    for (const id of nodeIds) this.downNodes.delete(id);
  }

  close(): void {
    this.#process.kill();
    this.#clock.stop();
  }

  async #takeDown(nodeIds: number[], act: (nodeId: number) => Promise<unknown>): Promise<void> {
    for (const id of nodeIds) this.downNodes.add(id);
    await Promise.all(nodeIds.map(act));
  }
}
