import { REPLICATION } from '../../../shared/faults/reach.ts';
import type { Connection } from '../../protocol/connection.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { all, start, type Task } from '../../runtime/task.ts';
import type { PartitionId } from '../controller/apis.ts';
import { ReplicaFetch, type FetchedPartition, type FetchPosition } from './apis.ts';
import { applyFetched, fetchPosition } from './follow.ts';
import type { ReplicationHost } from './host.ts';
import type { Replica } from './replica.ts';
import type { Replicas } from './replicas.ts';

/** Pulls from one leader every partition that this broker follows there, one request at a time. */
export class Fetcher {
  readonly #host: ReplicationHost;
  readonly #leaderId: number;
  readonly #replicas: Replicas;
  /** Each replica with the position that the leader holds for it, if any. An answer to another is out of date. */
  readonly #following = new Map<Replica, FetchPosition | undefined>();
  /** Those whose position the next request must state. Made anew for each, so that it dies young. */
  #moved = new Set<Replica>();
  readonly #added = new Signal();
  #forgotten: PartitionId[] = [];
  #connection: Connection | undefined;
  #additions = 0;

  constructor(host: ReplicationHost, replicas: Replicas, leaderId: number) {
    this.#host = host;
    this.#replicas = replicas;
    this.#leaderId = leaderId;
    start(this.#run());
  }

  add(replica: Replica): void {
    this.#following.set(replica, undefined);
    this.#moved.add(replica);
    this.#additions++;
    this.#added.notifySoon(this.#host.process);
  }

  remove(replica: Replica): void {
    if (!this.#following.has(replica)) return;
    this.#following.delete(replica);
    this.#moved.delete(replica);
    this.#forgotten.push(replica.ref);
    // A request that is stuck there would otherwise hold up whatever that broker leads next.
    if (this.#following.size === 0) this.#connection?.close();
  }

  *#run(): Task {
    const { process, configs } = this.#host;
    for (let full = true; ;) {
      yield* until(process, [this.#added], () => this.#following.size > 0);
      const additions = this.#additions;
      const partitions: readonly FetchedPartition[] | undefined = yield* this.#fetch(full);
      full = !partitions;
      if (partitions) {
        yield* all(partitions.map((fetched) => this.#apply(fetched)));
      } else {
        this.#connection?.close();
        this.#connection = undefined;
        const backoffMs = configs.broker['replica.fetch.backoff.ms'];
        yield* until(process, [this.#added], () => this.#additions > additions, backoffMs);
      }
    }
  }

  *#fetch(full: boolean): Task<readonly FetchedPartition[] | undefined> {
    const settings = this.#host.configs.broker;
    const positions = [...(full ? this.#following.keys() : this.#moved)].map((replica) => {
      const position = fetchPosition(replica);
      this.#following.set(replica, position);
      return position;
    });
    const { brokerId, brokerEpoch } = this.#host.life;
    const request = {
      brokerId,
      brokerEpoch,
      full,
      positions,
      forgotten: this.#forgotten,
      maxWaitMs: settings['replica.fetch.wait.max.ms'],
      maxBytes: settings['replica.fetch.response.max.bytes'],
      partitionMaxBytes: settings['replica.fetch.max.bytes'],
    };
    this.#moved = new Set();
    this.#forgotten = [];
    this.#connection ??= this.#host.connectTo(this.#leaderId, REPLICATION);
    if (!this.#connection) return undefined;
    const timeoutMs = settings['replica.socket.timeout.ms'];
    const { response } = yield* this.#connection.call(ReplicaFetch, request, { timeoutMs });
    return response?.errorCode === ErrorCode.NONE ? response.partitions : undefined;
  }

  *#apply(fetched: FetchedPartition): Task {
    const { position } = fetched;
    const replica = this.#replicas.get(position.topicId, position.partition);
    if (!replica || this.#following.get(replica) !== position) return;
    try {
      applyFetched(replica, fetched);
      // The next fetch vouches for these records, so with flush.messages they reach the disk first.
      if (replica.log.flushDue) yield* replica.log.flush();
      // Even a position that did not move is stated again: the leader may have dropped it.
      if (this.#following.has(replica)) this.#moved.add(replica);
    } catch (error) {
      if (!(error instanceof KafkaError)) throw error;
      this.#backOff(replica);
    }
  }

  #backOff(replica: Replica): void {
    if (!this.#following.has(replica)) return;
    this.#following.set(replica, undefined);
    this.#forgotten.push(replica.ref);
    this.#host.process.after(this.#host.configs.broker['replica.fetch.backoff.ms'], () => {
      if (this.#following.has(replica)) this.#moved.add(replica);
    });
  }
}
