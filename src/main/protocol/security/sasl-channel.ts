import type { Login } from '../../../shared/connections/security.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Channel, Receiver } from '../../runtime/channel.ts';
import type { Clock } from '../../runtime/clock.ts';
import { start, wait, type Task } from '../../runtime/task.ts';
import type { Api, RequestDraftOf, ResponseOf } from '../api.ts';
import { ErrorCode, KafkaError } from '../errors.ts';
import { SaslAuthenticate, SaslHandshake } from '../messages/sasl.ts';
import type { KafkaDial, RequestMessage, ResponseMessage } from '../transport.ts';
import { exchangeFor } from './mechanisms.ts';

/** The share of a session after which the next request first signs in again (KIP-368). */
const RENEWAL_SHARE = 0.8;

export function ownRequest<A extends Api>(api: A, draft: RequestDraftOf<A>): RequestMessage {
  const body = api.completeRequest(draft);
  return { api, version: api.maxVersion, correlationId: 0x7fffffff, clientId: null, body };
}

/** A connection that holds requests back while it signs in. */
export class SaslChannel implements Channel<RequestMessage> {
  readonly #clock: Clock;
  readonly #address: string;
  readonly #login: Login;
  readonly #receiver: Receiver<ResponseMessage>;
  readonly #channel: Channel<RequestMessage>;
  #held: RequestMessage[] | undefined;
  #renewalMs = -Infinity;
  #onAnswer: ((body: unknown) => void) | undefined;

  constructor(
    clock: Clock,
    login: Login,
    dial: KafkaDial,
    address: string,
    receiver: Receiver<ResponseMessage>,
  ) {
    this.#clock = clock;
    this.#address = address;
    this.#login = login;
    this.#receiver = receiver;
    this.#channel = dial(address, {
      onMessage: (message) =>
        message.api === SaslHandshake || message.api === SaslAuthenticate
          ? this.#onAnswer?.(message.body)
          : receiver.onMessage(message),
      onClose: (refusal) => receiver.onClose(refusal),
    });
  }

  send(request: RequestMessage): void {
    if (this.#held) return void this.#held.push(request);
    if (this.#clock.nowMs() < this.#renewalMs) return this.#channel.send(request);
    const held = (this.#held = [request]);
    const release = (): void => {
      this.#held = undefined;
      for (const each of held) this.#channel.send(each);
    };
    start(this.#signIn(), release, (error) => {
      if (!(error instanceof UserError)) throw error;
      this.close();
      this.#receiver.onClose(new KafkaError(ErrorCode.SASL_AUTHENTICATION_FAILED, error.message));
    });
  }

  close(): void {
    this.#channel.close();
  }

  *#signIn(): Task {
    const address = this.#address;
    const { mechanism, username } = this.#login;
    const { errorCode, mechanisms } = yield* this.#ask(SaslHandshake, { mechanism });
    if (errorCode === ErrorCode.UNSUPPORTED_SASL_MECHANISM)
      throw new UserError(
        `The broker at ${address} does not take ${mechanism}. It takes ${mechanisms.join(', ')}.`,
      );
    if (errorCode !== ErrorCode.NONE)
      throw new UserError(
        `The broker at ${address} does not use SASL on that port. Connect without a password.`,
      );

    const exchange = exchangeFor(this.#login, address);
    const startMs = this.#clock.nowMs();
    let lifetimeMs = 0;
    for (let step = exchange.next(); !step.done;) {
      const answer = yield* this.#ask(SaslAuthenticate, { authBytes: Buffer.from(step.value) });
      // The broker's own words are left out, since they may quote what was sent.
      if (answer.errorCode !== ErrorCode.NONE)
        throw new UserError(
          `The broker at ${address} refused the user name ${username} or its password (${mechanism}).`,
        );
      lifetimeMs = answer.sessionLifetimeMs;
      step = exchange.next(answer.authBytes.toString());
    }
    this.#renewalMs = lifetimeMs > 0 ? startMs + RENEWAL_SHARE * lifetimeMs : Infinity;
  }

  #ask<A extends Api>(api: A, draft: RequestDraftOf<A>): Task<ResponseOf<A>> {
    return wait((resume) => {
      this.#onAnswer = (body) => resume(body as ResponseOf<A>);
      this.#channel.send(ownRequest(api, draft));
    });
  }
}
