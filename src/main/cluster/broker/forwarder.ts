import type { Api, RequestDraftOf, ResponseOf } from '../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { sleep, type Task } from '../../runtime/task.ts';
import type { Broker } from './broker.ts';
import { RETRY_BACKOFF_MS, type ControllerChannel } from './controller-channel.ts';

const GIVE_UP_MS = 60_000;

/** Passes clients' requests on to the controller, which they cannot reach themselves (KIP-590). */
export class Forwarder {
  readonly #broker: Broker;
  readonly #channel: ControllerChannel;

  constructor(broker: Broker) {
    this.#broker = broker;
    this.#channel = broker.controllerChannel();
  }

  /** Tries while somebody waits for the answer: a change must not land long after it was reported failed. */
  *forward<A extends Api>(
    api: A,
    request: RequestDraftOf<A>,
    version: number,
    isWanted: () => boolean,
  ): Task<ResponseOf<A>> {
    const { process } = this.#broker;
    const deadlineMs = process.nowMs() + GIVE_UP_MS;
    do {
      const response = yield* this.#channel.call(api, request, version);
      if (response) return response;
      yield* sleep(process, RETRY_BACKOFF_MS);
    } while (isWanted() && process.nowMs() < deadlineMs);
    throw new KafkaError(ErrorCode.REQUEST_TIMED_OUT);
  }
}
