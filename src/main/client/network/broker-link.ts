import type { ClientSettings } from '../../../shared/settings/client.ts';
import type { Api, RequestDraftOf, ResponseOf } from '../../protocol/api.ts';
import { Connection, type ConnectionFailure } from '../../protocol/connection.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { ApiVersions } from '../../protocol/messages/api-versions.ts';
import type { Timer } from '../../runtime/clock.ts';
import { Signal, until } from '../../runtime/signal.ts';
import type { Task } from '../../runtime/task.ts';
import type { ClientEnvironment } from '../environment.ts';
import { brokerError, ClientError } from '../errors.ts';
import { backoffMs } from './backoff.ts';
import { chooseVersion, type VersionRange } from './versions.ts';

/** The newest that every broker since Kafka 2.4 answers. */
const API_VERSIONS_VERSION = 3;
const SOFTWARE = { clientSoftwareName: 'brokerlab', clientSoftwareVersion: '1' };

type LinkState = 'idle' | 'connecting' | 'ready' | 'backing-off' | 'closed';

export interface LinkObserver {
  /** The link became ready, or may be dialled again. */
  onLinkChanged(): void;
  onLinkLost(): void;
}

/** One connection to a broker, which takes requests once the two sides have agreed on versions. */
export class BrokerLink {
  readonly #environment: ClientEnvironment;
  readonly #settings: ClientSettings;
  readonly #observer: LinkObserver;
  readonly #connection: Connection;
  readonly #changed = new Signal();
  #state: LinkState = 'idle';
  #versions = new Map<number, VersionRange>();
  #failures = 0;
  #backoff: Timer | undefined;
  #refusal: ClientError | undefined;

  constructor(
    environment: ClientEnvironment,
    settings: ClientSettings,
    address: string,
    observer: LinkObserver,
  ) {
    this.#environment = environment;
    this.#settings = settings;
    this.#observer = observer;
    this.#connection = new Connection(environment.process, environment.dial, address, settings['client.id']);
    this.#connection.onDisconnect = (cause) => {
      this.#refusal =
        cause instanceof KafkaError ? brokerError(cause.code, address, cause.message) : undefined;
      this.#backOff();
    };
  }

  get address(): string {
    return this.#connection.address;
  }

  get state(): LinkState {
    return this.#state;
  }

  /** Since it was last ready. */
  get failures(): number {
    return this.#failures;
  }

  /** Why it is backing off, if trying again will not help: a wrong password, say, or an untrusted certificate. */
  get refusal(): ClientError | undefined {
    return this.#state === 'backing-off' ? this.#refusal : undefined;
  }

  get inFlightCount(): number {
    return this.#connection.inFlightCount;
  }

  /** Says whether requests can go out now. If not, it dials when the backoff allows. */
  prepare(): boolean {
    if (this.#state === 'idle') this.#dial();
    return this.#state === 'ready';
  }

  /** Dials if need be. A lost connection is thrown as a retriable error. */
  *call<A extends Api>(
    api: A,
    request: RequestDraftOf<A>,
    timeoutMs = this.#settings['request.timeout.ms'],
  ): Task<ResponseOf<A>> {
    const { process } = this.#environment;
    yield* until(process, [this.#changed], () => this.#state !== 'backing-off');
    if (!this.prepare()) yield* until(process, [this.#changed], () => this.#state !== 'connecting');
    if (this.#state === 'closed') throw new ClientError('ILLEGAL_STATE', 'The client has been closed.');
    if (this.#state !== 'ready')
      throw (
        this.refusal ??
        new ClientError('NETWORK_EXCEPTION', `No broker could be reached at ${this.address}.`, true)
      );
    const reply = yield* this.#connection.call(api, request, { timeoutMs, version: this.#versionOf(api) });
    if (reply.failure) throw this.refusal ?? this.#errorOf(reply.failure);
    return reply.response;
  }

  /** For a request that has no response. The link must be ready. */
  post<A extends Api>(api: A, request: RequestDraftOf<A>): void {
    this.#connection.post(api, request, this.#versionOf(api));
  }

  /** Fails what is in flight. A later request dials again. */
  disconnect(): void {
    this.#connection.close();
  }

  close(): void {
    this.#state = 'closed';
    this.#backoff?.cancel();
    this.#connection.close();
    this.#changed.notify();
  }

  #versionOf(api: Api): number {
    return chooseVersion(api, this.#versions.get(api.key), this.address);
  }

  #dial(): void {
    this.#state = 'connecting';
    const options = {
      timeoutMs: this.#settings['socket.connection.setup.timeout.ms'],
      version: API_VERSIONS_VERSION,
    };
    this.#connection.send(ApiVersions, { ...SOFTWARE }, options, ({ response }) => {
      if (!response) return;
      if (response.errorCode !== ErrorCode.NONE) return this.disconnect();
      this.#versions = new Map(response.apiKeys.map((range) => [range.apiKey, range]));
      this.#failures = 0;
      this.#enter('ready');
    });
  }

  #backOff(): void {
    if (this.#state === 'closed') return;
    const { process, random } = this.#environment;
    const { 'reconnect.backoff.ms': firstMs, 'reconnect.backoff.max.ms': longestMs } = this.#settings;
    // Never zero, or a refused connection would be dialled again and again with no time passing.
    const delayMs = Math.max(1, backoffMs(random, firstMs, longestMs, ++this.#failures));
    this.#backoff = process.after(delayMs, () => this.#enter('idle'));
    this.#enter('backing-off');
    this.#observer.onLinkLost();
  }

  #enter(state: 'idle' | 'ready' | 'backing-off'): void {
    this.#state = state;
    this.#changed.notify();
    this.#observer.onLinkChanged();
  }

  #errorOf(failure: ConnectionFailure): ClientError {
    return failure === 'timed-out'
      ? new ClientError('REQUEST_TIMED_OUT', `The broker at ${this.address} did not answer in time.`, true)
      : new ClientError(
          'NETWORK_EXCEPTION',
          `The connection to ${this.address} closed before an answer came.`,
          true,
        );
  }
}
