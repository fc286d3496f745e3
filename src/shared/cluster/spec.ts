import { z } from 'zod';

/** The node id of a controller that stands apart from the brokers. */
export const CONTROLLER_ID = 100;
export const MAX_BROKERS = 32;
export const DEFAULT_PORT = 9092;
export const DEFAULT_RACKS = ['a', 'b', 'c'];

export const rackSchema = z.string().trim().min(1, 'A rack needs a name.').max(64);

/** What a user chooses when creating a cluster. */
export const clusterSpecSchema = z.strictObject({
  /** The rack of each broker, by broker id. */
  racks: z
    .array(rackSchema)
    .min(1, 'A cluster needs a broker.')
    .max(MAX_BROKERS, `A cluster has at most ${MAX_BROKERS} brokers.`),
  /** The controller runs on one of the brokers, rather than as node 100. */
  combined: z.boolean().default(false),
  /** Broker i listens on this port plus i. With 0, each takes a free port and keeps it. */
  port: z
    .int()
    .min(0)
    .max(65_535 - MAX_BROKERS)
    .default(DEFAULT_PORT),
  /** Broker settings, over the starting overrides. */
  settings: z.record(z.string(), z.string()).default({}),
});

export type ClusterSpec = z.output<typeof clusterSpecSchema>;
