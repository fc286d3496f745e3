import type { Channel } from '../runtime/channel.ts';
import type { Clock, Timer } from '../runtime/clock.ts';
import { wait, type Task } from '../runtime/task.ts';
import type { Api, RequestDraftOf, ResponseOf } from './api.ts';
import type { KafkaDial, RequestMessage, ResponseMessage } from './transport.ts';

/** After either, the request may or may not have been carried out. */
export type ConnectionFailure = 'disconnected' | 'timed-out';

export type Reply<A extends Api> =
  | { readonly response: ResponseOf<A>; readonly failure?: undefined }
  | { readonly response?: undefined; readonly failure: ConnectionFailure };

export interface SendOptions {
  timeoutMs: number;
  /** By default, the newest that we know. */
  version?: number;
}

interface InFlight {
  readonly correlationId: number;
  readonly timer: Timer;
  readonly done: (reply: Reply<Api>) => void;
}

/**
 * Requests to one address, answered in order. It dials on first use and again after a failure.
 * A timeout closes the channel and fails everything in flight, as Kafka's own clients do.
 */
export class Connection {
  readonly address: string;
  readonly #clock: Clock;
  readonly #dial: KafkaDial;
  readonly #clientId: string;
  #channel: Channel<RequestMessage> | undefined;
  #inFlight: InFlight[] = [];
  #nextCorrelationId = 0;
  /** Called when an open channel is lost, before its requests fail. */
  onDisconnect: ((cause?: Error) => void) | undefined;

  constructor(clock: Clock, dial: KafkaDial, address: string, clientId: string) {
    this.#clock = clock;
    this.#dial = dial;
    this.address = address;
    this.#clientId = clientId;
  }

  get inFlightCount(): number {
    return this.#inFlight.length;
  }

  call<A extends Api>(api: A, request: RequestDraftOf<A>, options: SendOptions): Task<Reply<A>> {
    return wait((resume) => this.send(api, request, options, resume));
  }

  send<A extends Api>(
    api: A,
    request: RequestDraftOf<A>,
    options: SendOptions,
    done: (reply: Reply<A>) => void,
  ): void {
    const correlationId = this.post(api, request, options.version);
    const timer = this.#clock.after(options.timeoutMs, () => this.#fail('timed-out'));
    this.#inFlight.push({ correlationId, timer, done: done as InFlight['done'] });
  }

  /** Sends a request that has no response (acks=0), and returns its correlation id. */
  post<A extends Api>(api: A, request: RequestDraftOf<A>, version = api.maxVersion): number {
    this.#channel ??= this.#dial(this.address, {
      onMessage: (message) => this.#receive(message),
      onClose: (cause) => this.#fail('disconnected', cause),
    });
    const correlationId = this.#nextCorrelationId;
    this.#nextCorrelationId = (correlationId + 1) & 0x7fffffff;
    const body = api.completeRequest(request);
    this.#channel.send({ api, version, correlationId, clientId: this.#clientId, body });
    return correlationId;
  }

  /** Fails what is in flight. A later request dials again. */
  close(): void {
    this.#fail('disconnected');
  }

  #receive({ correlationId, body }: ResponseMessage): void {
    if (body === undefined) return;
    const oldest = this.#inFlight[0];
    if (oldest?.correlationId !== correlationId) return this.close();
    this.#inFlight.shift();
    oldest.timer.cancel();
    oldest.done({ response: body });
  }

  #fail(failure: ConnectionFailure, cause?: Error): void {
    if (!this.#channel) return;
    this.#channel.close();
    this.#channel = undefined;
    const failed = this.#inFlight.splice(0);
    this.onDisconnect?.(cause);
    for (const { timer } of failed) timer.cancel();
    for (const { done } of failed) done({ failure });
  }
}
