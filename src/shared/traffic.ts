import { z } from 'zod';

/** The message is lost and its connection breaks, as with `request.drop`. */
export const dropMessageSchema = z.strictObject({
  type: z.literal('message.drop'),
  messageId: z.int().min(1),
});

/** A node's id, an actor's name, or what `outsideParty` makes of a client id. */
export type Party = number | string;

export const outsideParty = (clientId: string): string => `outside:${clientId}`;

/** All the connections that one party has made to one node. */
export interface LinkStatus {
  caller: Party;
  nodeId: number;
  /** Records have travelled on it to the node. */
  writes: boolean;
  /** Records have travelled on it to the caller. */
  reads: boolean;
  /** Requests and responses other than routine ones. */
  messageCount: number;
  /** When the last of those was sent. */
  lastAtMs: number;
}

export interface MessageStatus {
  /** The same in every run of the same seed and commands. */
  id: number;
  from: Party;
  to: Party;
  api: string;
  kind: 'request' | 'response';
  /** A heartbeat, an empty fetch or the like. A step runs past these. */
  routine: boolean;
  recordCount: number;
  sentMs: number;
  /** Null while a fault blocks its way. */
  dueMs: number | null;
}

/** The programs on sockets that share one client id. They linger a while after they have gone. */
export interface OutsideClientStatus {
  clientId: string;
  connected: boolean;
  producesTo: string[];
  fetchesFrom: string[];
  groups: string[];
}

export interface TrafficStatus {
  links: LinkStatus[];
  messages: MessageStatus[];
  outsideClients: OutsideClientStatus[];
}

/** One line of a message's outline. A line without a value heads the deeper ones below it. */
export interface MessageField {
  depth: number;
  name: string;
  value?: string;
}

export interface MessageDescription extends MessageStatus {
  version: number;
  clientId: string | null;
  fields: MessageField[];
  /** There were more fields than are worth reading. */
  truncated: boolean;
}
