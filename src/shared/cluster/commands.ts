import { z } from 'zod';
import { rackSchema, wholeNumber } from './spec.ts';

const MAX_DELAY_MS = 600_000;

const nodeId = wholeNumber("A node's id", 0);

export const NODE_ACTIONS = ['stop', 'kill', 'power-off', 'freeze', 'start', 'wipe'] as const;
export type NodeAction = (typeof NODE_ACTIONS)[number];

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

export const clusterCommandSchema = z.discriminatedUnion('type', [
  /** `start` also thaws a frozen node. `wipe` kills a broker and empties its disk. */
  z.strictObject({ type: z.literal('node.act'), action: z.enum(NODE_ACTIONS), nodeId }),
  z.strictObject({ type: z.literal('rack.act'), action: z.enum(NODE_ACTIONS), rack: rackSchema }),
  z.strictObject({ type: z.literal('broker.add'), rack: rackSchema }),
  /** Moves its replicas to the other brokers, then stops it and deletes its folder. */
  z.strictObject({ type: z.literal('broker.remove'), nodeId }),
  /** Sets a damaged replica's files aside, and copies it again from the leader. */
  z.strictObject({
    type: z.literal('replica.rebuild'),
    nodeId,
    topic: z.string(),
    partition: wholeNumber('A partition', 0),
  }),
  ...faultSchema.options,
  z.strictObject({ type: z.literal('fault.clear'), faultId: wholeNumber("A fault's id", 1) }),
  /** Clears every fault of links and requests. */
  z.strictObject({ type: z.literal('net.heal') }),
]);

/** A fault that stays in force until it is cleared or used up. */
export type Fault = z.output<typeof faultSchema>;
export type ClusterCommand = z.output<typeof clusterCommandSchema>;
