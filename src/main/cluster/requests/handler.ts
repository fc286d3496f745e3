import type { Api, RequestOf, ResponseDraftOf } from '../../protocol/api.ts';
import { ErrorCode, errorName, KafkaError } from '../../protocol/errors.ts';
import type { Host } from '../../runtime/process.ts';
import type { Task } from '../../runtime/task.ts';

/** A message may quote a name of 32 KB, and would then not fit the protocol's strings. */
const MAX_MESSAGE_LENGTH = 2000;

export interface RequestContext {
  readonly version: number;
  readonly clientId: string;
  /** As the client named itself on this connection (KIP-511), or empty. */
  readonly clientSoftware: string;
  readonly caller: Host;
  /** The caller's IP address. */
  readonly clientHost: string;
  readonly connectionId: number;
  /** False once it is certain that the caller will get no response. */
  isAnswerable(): boolean;
  /** Closes the connection in place of answering. */
  disconnect(): void;
}

/** Serves one API on a node. A KafkaError that it throws refuses the whole request with that code. */
export interface Handler<Node, A extends Api = Api> {
  readonly api: A;
  /** Returns undefined only for a request that has no response. */
  handle(node: Node, request: RequestOf<A>, context: RequestContext): Task<ResponseDraftOf<A> | undefined>;
  /** A request with no response learns of an error only by losing its connection. */
  hasResponse?(request: RequestOf<A>): boolean;
}

export function handler<Node, A extends Api>(api: A, handle: Handler<Node, A>['handle']): Handler<Node, A> {
  return { api, handle };
}

/** For answers that carry an error for each item: takes the refusal out of a catch, and lets a bug go on. */
export function refusalOf(error: unknown): Refusal {
  if (!(error instanceof KafkaError)) throw error;
  const { code, message } = error;
  // With no message, a client supplies its own words for the code.
  const errorMessage = message === errorName(code) ? undefined : message.slice(0, MAX_MESSAGE_LENGTH);
  return { errorCode: code, errorMessage };
}

export const errorCodeOf = (error: unknown): number => refusalOf(error).errorCode;

export const invalidRequest = (message: string): KafkaError =>
  new KafkaError(ErrorCode.INVALID_REQUEST, message);

export const unknownTopic = (): KafkaError =>
  new KafkaError(ErrorCode.UNKNOWN_TOPIC_OR_PARTITION, 'This server does not host this topic-partition.');

export interface Refusal {
  errorCode: number;
  errorMessage: string | undefined;
}

/** The result of one item of a request, or its refusal. */
export function attempt<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    return refusalOf(error);
  }
}

/** Each item once, and whether the request named it more often, which Kafka refuses. */
export function distinct<T>(
  items: readonly T[],
  keyOf: (item: T) => unknown,
): [item: T, repeated: boolean][] {
  return [...Map.groupBy(items, keyOf).values()].flatMap(([item, ...others]) =>
    item ? [[item, others.length > 0]] : [],
  );
}

/** The items that a request names more than once. */
export function repeatsIn<T>(items: readonly T[]): Set<T> {
  const seen = new Set<T>();
  return new Set(items.filter((item) => seen.has(item) || !seen.add(item)));
}
