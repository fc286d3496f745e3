import type { Api, RequestDraftOf, ResponseOf } from '../../protocol/api.ts';
import { Connection } from '../../protocol/connection.ts';
import type { KafkaDial } from '../../protocol/transport.ts';
import type { Process } from '../../runtime/process.ts';
import type { Signal } from '../../runtime/signal.ts';
import type { Task } from '../../runtime/task.ts';
import { controllerAddress } from '../controller/apis.ts';

export const RETRY_BACKOFF_MS = 200;
const REQUEST_TIMEOUT_MS = 30_000;

/** Which node to ask. Kafka's brokers learn this by observing Raft; reaching that node is still up to them. */
export interface ControllerLocator {
  /** -1 while none is active. */
  readonly activeId: number;
  readonly changed: Signal;
}

/** A broker's connection to whichever controller is active. */
export class ControllerChannel {
  readonly #process: Process;
  readonly #dial: KafkaDial;
  readonly #locator: ControllerLocator;
  #connection: Connection | undefined;

  constructor(process: Process, dial: KafkaDial, locator: ControllerLocator) {
    this.#process = process;
    this.#dial = dial;
    this.#locator = locator;
    const onChanged = (): void => process.soon(() => this.#leaveFormerController());
    locator.changed.listen(onChanged);
    process.onExit(() => locator.changed.unlisten(onChanged));
  }

  /** One try. Undefined if no answer came, in which case the request may still have been carried out. */
  *call<A extends Api>(
    api: A,
    request: RequestDraftOf<A>,
    version?: number,
  ): Task<ResponseOf<A> | undefined> {
    if (this.#locator.activeId < 0) return undefined;
    const address = controllerAddress(this.#locator.activeId);
    this.#connection ??= new Connection(this.#process, this.#dial, address, `broker-${this.#process.host}`);
    const reply = yield* this.#connection.call(api, request, { timeoutMs: REQUEST_TIMEOUT_MS, version });
    return reply.response;
  }

  #leaveFormerController(): void {
    const connection = this.#connection;
    if (connection?.address === controllerAddress(this.#locator.activeId)) return;
    this.#connection = undefined;
    connection?.close();
  }
}
