import type { ClusterEvent } from '../../../shared/events/cluster.ts';
import type { Api, RequestOf } from '../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import { ApiVersions } from '../../protocol/messages/api-versions.ts';
import type { RequestMessage, ResponseMessage } from '../../protocol/transport.ts';
import type { Channel, Receiver } from '../../runtime/channel.ts';
import type { Accept, Caller } from '../../runtime/network.ts';
import type { Process } from '../../runtime/process.ts';
import { start, type Task } from '../../runtime/task.ts';
import { OPERATOR_HOST, type Faults } from '../faults.ts';
import { refusalOf, type Handler, type RequestContext } from './handler.ts';

export interface Surroundings {
  readonly nodeId: number;
  readonly process: Process;
  readonly faults: Faults;
  emit(event: ClusterEvent): void;
}

interface Server<Node> extends Surroundings {
  readonly node: Node;
  readonly handlers: ReadonlyMap<Api, Handler<Node>>;
}

/** Answers a node's requests: on each connection one at a time, in order, as Kafka does. */
export function requestServer<Node>(
  node: Node,
  handlers: readonly Handler<Node>[],
  surroundings: Surroundings,
): Accept<RequestMessage, ResponseMessage> {
  const server = { ...surroundings, node, handlers: new Map(handlers.map((each) => [each.api, each])) };
  let connections = 0;
  return (channel, caller) => new ServedConnection(server, channel, caller, ++connections);
}

class ServedConnection<Node> implements Receiver<RequestMessage> {
  readonly #server: Server<Node>;
  readonly #channel: Channel<ResponseMessage>;
  readonly #caller: Caller;
  readonly #id: number;
  /** The first is the one being handled. */
  #queue: RequestMessage[] = [];
  #open = true;
  #clientSoftware = '';

  constructor(server: Server<Node>, channel: Channel<ResponseMessage>, caller: Caller, id: number) {
    this.#server = server;
    this.#channel = channel;
    this.#caller = caller;
    this.#id = id;
  }

  onMessage(request: RequestMessage): void {
    if (this.#queue.push(request) === 1) this.#handleNext();
  }

  /** Requests that arrived before the close are still carried out, as they are from a socket's buffer. */
  onClose(): void {
    const { host } = this.#caller;
    if (this.#open && typeof host === 'string' && host !== OPERATOR_HOST)
      this.#server.emit({ type: 'connection-closed', nodeId: this.#server.nodeId, connectionId: this.#id });
    this.#open = false;
  }

  readonly #disconnect = (): void => {
    this.onClose();
    this.#queue = [];
    this.#channel.close();
  };

  readonly #handleNext = (): void => {
    const request = this.#queue[0];
    if (!request) return;
    const { faults, nodeId, process } = this.#server;
    const strike = faults.spring(nodeId, this.#caller.host, request);
    const lose = strike?.lose;
    if (lose === 'request') return this.#disconnect();

    const { api, version, correlationId } = request;
    if (api === ApiVersions)
      this.#clientSoftware = (request.body as RequestOf<typeof ApiVersions>).clientSoftwareName;
    const context: RequestContext = {
      version,
      clientId: request.clientId ?? '',
      clientSoftware: this.#clientSoftware,
      caller: this.#caller.host,
      clientHost: this.#caller.ipAddress,
      connectionId: this.#id,
      isAnswerable: () => this.#open && !lose,
      disconnect: this.#disconnect,
    };
    start(this.#answer(request, context, strike?.errorCode), (draft) => {
      if (lose) return this.#disconnect();
      this.#channel.send({ api, version, correlationId, body: draft && api.completeResponse(draft) });
      this.#queue.shift();
      // Not inside this event, which may be in the middle of a change to what the next request reads.
      if (this.#queue.length > 0) process.soon(this.#handleNext);
    });
  };

  *#answer(
    { api, body }: RequestMessage,
    context: RequestContext,
    forcedErrorCode: number | undefined,
  ): Task<unknown> {
    const handler = this.#server.handlers.get(api);
    if (!handler) return this.#disconnect();
    const refuse = (errorCode: number, message?: string): unknown =>
      handler.hasResponse?.(body) === false ? this.#disconnect() : api.reject(body, errorCode, message);
    if (forcedErrorCode !== undefined) return refuse(forcedErrorCode);
    try {
      return yield* handler.handle(this.#server.node, body, context);
    } catch (error) {
      if (error instanceof KafkaError) return refuse(error.code, refusalOf(error).errorMessage);
      const stack = error instanceof Error ? String(error.stack) : String(error);
      this.#server.emit({ type: 'request-crashed', nodeId: this.#server.nodeId, api: api.name, stack });
      return refuse(ErrorCode.UNKNOWN_SERVER_ERROR);
    }
  }
}
