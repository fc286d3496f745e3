import type { Api, RequestOf, ResponseDraftOf } from '../../protocol/api.ts';
import type { Host } from '../../runtime/process.ts';
import type { Task } from '../../runtime/task.ts';

export interface RequestContext {
  readonly version: number;
  readonly clientId: string;
  readonly caller: Host;
  readonly connectionId: number;
  /** False once it is certain that the caller will get no response. */
  readonly answerable: boolean;
  /** Closes the connection in place of answering. */
  disconnect(): void;
}

/** Serves one API on a node. A KafkaError that it throws refuses the whole request with that code. */
export interface Handler<Node, A extends Api = Api> {
  readonly api: A;
  /** Returns undefined only for a request that has no response. */
  handle(node: Node, request: RequestOf<A>, context: RequestContext): Task<ResponseDraftOf<A> | undefined>;
}

export function handler<Node, A extends Api>(api: A, handle: Handler<Node, A>['handle']): Handler<Node, A> {
  return { api, handle };
}
