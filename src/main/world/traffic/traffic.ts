import {
  outsideParty,
  type LinkStatus,
  type MessageDescription,
  type MessageStatus,
  type Party,
  type TrafficStatus,
} from '../../../shared/traffic.ts';
import { UserError } from '../../../shared/user-error.ts';
import { OPERATOR_HOST, OUTSIDE_HOST } from '../../cluster/cluster.ts';
import { recordCountOf, splitBatches } from '../../protocol/records/batch.ts';
import type { RequestMessage, ResponseMessage } from '../../protocol/transport.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Flight, Wiretap } from '../../runtime/network.ts';
import type { Host } from '../../runtime/process.ts';
import { Signal } from '../../runtime/signal.ts';
import { Callers, type Caller } from './callers.ts';
import { CONTENTS } from './contents.ts';
import { outline } from './outline.ts';
import type { TopicNames } from './topic-names.ts';

const MAX_LISTED_MESSAGES = 200;

/** A connection, from its first request on: only that gives an outside client's name. */
interface Conversation {
  readonly caller: Caller;
  readonly link: LinkStatus;
  readonly clientId: string | null;
}

interface Travelling extends Pick<MessageStatus, 'id' | 'kind' | 'routine' | 'sentMs'> {
  readonly conversation: Conversation;
  readonly message: ResponseMessage;
  readonly flight: Flight;
}

/** Listens in on a cluster's network, to say who talks to whom and what is on its way. */
export class Traffic {
  /** The first outside client has connected, or the last has gone. */
  readonly outsideChanged = new Signal();
  readonly #clock: Clock;
  readonly #callers: Callers;
  readonly #travelling = new Map<number, Travelling>();
  #lastMessageId = 0;
  #sightCount = 0;
  #outsideConnections = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#callers = new Callers(clock);
  }

  get hasOutsideClients(): boolean {
    return this.#outsideConnections > 0;
  }

  /** Rises whenever a message that is not routine leaves or lands. */
  get sightCount(): number {
    return this.#sightCount;
  }

  /** The workbench's own requests are left out, so that looking at a world shifts no message's id. */
  readonly wiretap: Wiretap<RequestMessage, ResponseMessage> = (host, nodeId) => {
    if (host === OPERATOR_HOST || host === nodeId || typeof nodeId !== 'number') return undefined;
    let conversation: Conversation | undefined;
    if (host === OUTSIDE_HOST) this.#countOutside(1);
    return {
      caller: {
        onSent: (request, flight) => {
          conversation ??= this.#begin(host, nodeId, request.clientId);
          conversation.caller.outside?.client.observe(request);
          this.#onSent(conversation, 'request', request, flight);
        },
        onClosed: () => {
          if (conversation) this.#callers.leave(conversation.caller);
          if (host === OUTSIDE_HOST) this.#countOutside(-1);
        },
      },
      callee: {
        onSent: (response, flight) => {
          // Under acks=0 nothing travels back.
          if (conversation && response.body !== undefined)
            this.#onSent(conversation, 'response', response, flight);
        },
      },
    };
  };

  status(names: TopicNames): TrafficStatus {
    const routineLast = [...this.#travelling.values()].sort((a, b) => Number(a.routine) - Number(b.routine));
    return {
      links: this.#callers.links(),
      messages: routineLast.slice(0, MAX_LISTED_MESSAGES).map(statusOf),
      outsideClients: this.#callers.outsideClients(names),
    };
  }

  describe(messageId: number, names: TopicNames): MessageDescription | null {
    const travelling = this.#travelling.get(messageId);
    if (!travelling) return null;
    const { message, conversation } = travelling;
    const { clientId } = conversation;
    return { ...statusOf(travelling), version: message.version, clientId, ...outline(message.body, names) };
  }

  drop(messageId: number): MessageStatus {
    const travelling = this.#travelling.get(messageId);
    if (!travelling) throw new UserError(`Message ${messageId} is not in flight.`);
    travelling.flight.drop();
    return statusOf(travelling);
  }

  #begin(host: Host, nodeId: number, clientId: string | null): Conversation {
    const outsideId = host === OUTSIDE_HOST ? (clientId ?? '') : undefined;
    const party: Party = outsideId === undefined ? host : outsideParty(outsideId);
    const caller = this.#callers.join(party, outsideId);
    const link = caller.links.get(nodeId) ?? {
      caller: party,
      nodeId,
      writes: false,
      reads: false,
      messageCount: 0,
      lastAtMs: 0,
    };
    caller.links.set(nodeId, link);
    return { caller, link, clientId };
  }

  #onSent(
    conversation: Conversation,
    kind: Travelling['kind'],
    message: ResponseMessage,
    flight?: Flight,
  ): void {
    const contents = CONTENTS.get(message.api)?.[kind];
    const routine = contents?.isRoutine?.(message.body) ?? false;
    if (!routine) {
      const { link } = conversation;
      link.messageCount++;
      link.lastAtMs = this.#clock.nowMs();
      const way = kind === 'request' ? 'writes' : 'reads';
      link[way] ||= Boolean(contents?.records?.(message.body).length);
      this.#sightCount++;
    }
    if (!flight) return;
    const id = ++this.#lastMessageId;
    this.#travelling.set(id, {
      id,
      kind,
      routine,
      sentMs: this.#clock.nowMs(),
      conversation,
      message,
      flight,
    });
    flight.onGone(() => {
      this.#travelling.delete(id);
      if (!routine) this.#sightCount++;
    });
  }

  #countOutside(change: number): void {
    const hadSome = this.hasOutsideClients;
    this.#outsideConnections += change;
    if (hadSome !== this.hasOutsideClients) this.outsideChanged.notify();
  }
}

function statusOf({ id, kind, routine, sentMs, conversation, message, flight }: Travelling): MessageStatus {
  const { caller, nodeId } = conversation.link;
  const [from, to] = kind === 'request' ? [caller, nodeId] : [nodeId, caller];
  const batches = CONTENTS.get(message.api)?.[kind]?.records?.(message.body).flatMap(splitBatches) ?? [];
  const recordCount = batches.reduce((sum, batch) => sum + recordCountOf(batch), 0);
  return {
    id,
    from,
    to,
    api: message.api.name,
    kind,
    routine,
    recordCount,
    sentMs,
    dueMs: flight.dueMs() ?? null,
  };
}
