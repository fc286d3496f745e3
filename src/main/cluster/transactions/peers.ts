import type { Api, RequestDraftOf, ResponseOf } from '../../protocol/api.ts';
import type { Connection } from '../../protocol/connection.ts';
import type { Task } from '../../runtime/task.ts';
import type { CoordinatorHost } from '../coordination/host.ts';

/** Kafka's request.timeout.ms, for a broker's own requests and writes. */
export const REQUEST_TIMEOUT_MS = 30_000;

/** Requests to other brokers. Each has a connection to itself, so one that waits holds up no other transaction. */
export class Peers {
  readonly #host: CoordinatorHost;
  readonly #idle = new Map<number, Connection[]>();

  constructor(host: CoordinatorHost) {
    this.#host = host;
  }

  /** Undefined if the broker could not be reached, or did not answer. */
  *call<A extends Api>(
    brokerId: number,
    api: A,
    request: RequestDraftOf<A>,
  ): Task<ResponseOf<A> | undefined> {
    const idle = this.#idle.get(brokerId) ?? [];
    this.#idle.set(brokerId, idle);
    const connection = idle.pop() ?? this.#host.connectTo(brokerId);
    if (!connection) return undefined;
    const { response } = yield* connection.call(api, request, { timeoutMs: REQUEST_TIMEOUT_MS });
    if (response) idle.push(connection);
    return response;
  }
}
