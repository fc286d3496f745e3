import type { Dial } from '../runtime/channel.ts';
import type { Api } from './api.ts';

export interface RequestMessage {
  readonly api: Api;
  readonly version: number;
  readonly correlationId: number;
  readonly clientId: string | null;
  /** Complete: every field has a value. */
  readonly body: unknown;
}

export interface ResponseMessage {
  readonly api: Api;
  readonly version: number;
  readonly correlationId: number;
  /** Undefined only says that a request with no response (acks=0) was handled. It never reaches a socket. */
  readonly body: unknown;
}

/** The way to a broker: over the cluster's own network, or over TCP. */
export type KafkaDial = Dial<RequestMessage, ResponseMessage>;

/** What is dialled to reach a broker. An IPv6 host goes in brackets. */
export function addressOf({ host, port }: { readonly host: string; readonly port: number }): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}
