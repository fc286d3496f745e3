import { z } from 'zod';
import { nodeIdSchema as nodeId, wholeNumber } from '../cluster/spec.ts';

const MAX_DELAY_MS = 600_000;

/** An end of a link: a node's id, an actor's name, `outside` for clients on sockets, or `clients` for all. */
const linkEnd = z.union([nodeId, z.string().min(1, "A link's end needs a name.")]);
const link = { from: linkEnd, to: linkEnd, bothWays: z.boolean().default(true) };

const requestTrap = {
  /** Kafka's name for the request, such as `Produce`. */
  api: z.string(),
  /** By default, whichever node gets one first. */
  nodeId: nodeId.optional(),
  /** By default, any client's request. Brokers' own requests are caught only by name, as `broker-1`. */
  clientId: z.string().optional(),
  count: wholeNumber('The count of requests', 1).default(1),
};

export const faultSchema = z.discriminatedUnion('type', [
  /** Cuts the node off from the other brokers and the controller. Clients still reach it. */
  z.strictObject({ type: z.literal('net.isolate'), nodeId }),
  /** Blocks the broker's replica fetches. Its heartbeats go on. */
  z.strictObject({ type: z.literal('net.stall'), nodeId }),
  z.strictObject({ type: z.literal('net.cut'), ...link }),
  z.strictObject({
    type: z.literal('net.delay'),
    ...link,
    delayMs: wholeNumber('A delay in milliseconds', 1, MAX_DELAY_MS),
  }),
  /** The message is lost and its connection breaks: TCP loses nothing from the middle of a stream. */
  z.strictObject({ type: z.literal('request.drop'), ...requestTrap, lose: z.enum(['request', 'response']) }),
  /** Answers with the error, without carrying the request out. */
  z.strictObject({ type: z.literal('request.fail'), ...requestTrap, errorCode: z.int() }),
  /** Every write to the broker's disk fails for want of room. */
  z.strictObject({ type: z.literal('disk.fill'), nodeId }),
]);

/** A fault that stays in force until it is cleared or used up. */
export type Fault = z.output<typeof faultSchema>;

/** Those that `net.heal` clears. */
export const isOfNetwork = ({ type }: Fault): boolean => /^(net|request)\./.test(type);
