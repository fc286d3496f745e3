import type { Api, RequestDraftOf, ResponseOf } from '../../protocol/api.ts';
import { FindCoordinator } from '../../protocol/messages/find-coordinator.ts';
import { addressOf } from '../../protocol/transport.ts';
import { Signal, until } from '../../runtime/signal.ts';
import { start, type Task } from '../../runtime/task.ts';
import { check, expected, hasCode, sole, type ClientError } from '../errors.ts';
import type { BrokerLink } from './broker-link.ts';
import type { BrokerNode } from './brokers.ts';
import type { Session } from './session.ts';

const KEY_TYPES = { group: 0, transaction: 1 };

interface Lookup {
  outcome?: { node: BrokerNode } | { error: ClientError };
}

/** The way to the broker that coordinates one group or transactional id, wherever it is just now. */
export class Coordinator {
  readonly #session: Session;
  readonly #kind: keyof typeof KEY_TYPES;
  readonly #key: string;
  readonly #answered = new Signal();
  #lookup: Lookup | undefined;

  constructor(session: Session, kind: keyof typeof KEY_TYPES, key: string) {
    this.#session = session;
    this.#kind = kind;
    this.#key = key;
  }

  /** Callers share one lookup and resume in the order in which they came, which keeps commits in order. */
  *find(): Task<BrokerNode> {
    const lookup = this.#lookup ?? this.#lookUp();
    while (!lookup.outcome) yield* until(this.#session.process, [this.#answered], () => !!lookup.outcome);
    if ('error' in lookup.outcome) throw lookup.outcome.error;
    return lookup.outcome.node;
  }

  /** One attempt. `read` throws the response's error, which may show that the coordinator has moved. */
  *call<A extends Api, T>(
    api: A,
    request: RequestDraftOf<A>,
    read: (response: ResponseOf<A>) => T,
    timeoutMs?: number,
  ): Task<T> {
    const link = this.#linkTo(yield* this.find());
    const lookup = this.#lookup;
    try {
      return read(yield* link.call(api, request, timeoutMs));
    } catch (error) {
      const moved = hasCode(
        error,
        'NOT_COORDINATOR',
        'COORDINATOR_NOT_AVAILABLE',
        'NETWORK_EXCEPTION',
        'REQUEST_TIMED_OUT',
      );
      if (moved && this.#lookup === lookup) this.#lookup = undefined;
      throw error;
    }
  }

  /** Fails whatever the coordinator is holding, so that the next request does not wait behind it. */
  disconnect(): void {
    const outcome = this.#lookup?.outcome;
    if (outcome && 'node' in outcome) this.#linkTo(outcome.node).disconnect();
  }

  #linkTo(node: BrokerNode): BrokerLink {
    return this.#session.brokers.at(addressOf(node), this.#kind);
  }

  #lookUp(): Lookup {
    const lookup: Lookup = {};
    this.#lookup = lookup;
    const finish = (outcome: Lookup['outcome']): void => {
      lookup.outcome = outcome;
      this.#answered.notify();
    };
    start(
      this.#ask(),
      (node) => finish({ node }),
      (error) => {
        this.#lookup = undefined;
        finish({ error: expected(error) });
      },
    );
    return lookup;
  }

  *#ask(): Task<BrokerNode> {
    const request = { keyType: KEY_TYPES[this.#kind], coordinatorKeys: [this.#key] };
    const found = sole(
      (yield* this.#session.brokers.leastLoaded().call(FindCoordinator, request)).coordinators,
    );
    check(found, `Finding the coordinator of ${this.#key}`);
    return found;
  }
}
