import { z } from 'zod';

/** The node id of a controller that stands apart from the brokers. */
export const CONTROLLER_ID = 100;
export const MAX_BROKERS = 32;
export const DEFAULT_PORT = 9092;
export const LOOPBACK = '127.0.0.1';
export const DEFAULT_CLUSTER_NAME = 'local';
export const DEFAULT_RACKS = ['a', 'b', 'c'];

export const MAX_NAME_LENGTH = 64;
export const MAX_BASE_PORT = 65_535 - MAX_BROKERS;

/** A whole number in a range, with one sentence for every way of missing it. */
export function wholeNumberSchema(subject: string, min: number, max?: number) {
  const range = max === undefined ? `of at least ${min}` : `from ${min} to ${max}`;
  const message = `${subject} must be a whole number ${range}.`;
  return z.number(message).refine((n) => Number.isSafeInteger(n) && n >= min && n <= (max ?? n), message);
}

export const nodeIdSchema = wholeNumberSchema("A node's id", 0);

export const rackSchema = z
  .string()
  .trim()
  .min(1, 'A rack needs a name.')
  .max(MAX_NAME_LENGTH, `A rack's name has at most ${MAX_NAME_LENGTH} characters.`);

export const clusterNameSchema = z
  .string()
  .trim()
  .min(1, 'A cluster needs a name.')
  .max(MAX_NAME_LENGTH, `A cluster's name has at most ${MAX_NAME_LENGTH} characters.`);

export const portSchema = wholeNumberSchema('The first port', 0, MAX_BASE_PORT);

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
  port: portSchema.default(DEFAULT_PORT),
  /** Broker settings, over the starting overrides. */
  settings: z.record(z.string(), z.string()).default({}),
});

export type ClusterSpec = z.output<typeof clusterSpecSchema>;

/** The rack of each broker. The labels are dealt in order, and by default each gets a broker. */
export function dealRacks(count: number | undefined, labels: readonly string[] = DEFAULT_RACKS): string[] {
  // One over the limit is enough to be refused.
  const length = Math.min(count ?? Math.max(DEFAULT_RACKS.length, labels.length), MAX_BROKERS + 1);
  return Array.from({ length }, (_, id) => labels[id % labels.length] ?? '');
}
