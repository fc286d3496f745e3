import { z } from 'zod';
import { faultSchema } from '../faults/fault.ts';
import { nodeIdSchema as nodeId, rackSchema, wholeNumberSchema } from './spec.ts';

export const NODE_ACTIONS = ['stop', 'kill', 'power-off', 'freeze', 'start', 'wipe'] as const;
export type NodeAction = (typeof NODE_ACTIONS)[number];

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
    partition: wholeNumberSchema('A partition', 0),
  }),
  ...faultSchema.options,
  z.strictObject({ type: z.literal('fault.clear'), faultId: wholeNumberSchema("A fault's id", 1) }),
  /** Clears every fault of links and requests. */
  z.strictObject({ type: z.literal('net.heal') }),
]);

export type ClusterCommand = z.output<typeof clusterCommandSchema>;
