import { z } from 'zod';
import {
  clusterNameSchema,
  clusterSpecSchema,
  DEFAULT_PORT,
  MAX_BROKERS,
  portSchema,
  wholeNumberSchema,
} from '../cluster/spec.ts';
import { preferencesSchema } from '../preferences.ts';
import type { WorkbenchState } from '../state.ts';
import { nothing } from './parameters.ts';

export const WORKBENCH_PARAMETERS = {
  getState: nothing,
  /** Changes those that are given. */
  setPreferences: preferencesSchema.partial().strict(),
};

export interface WorkbenchResults {
  getState: WorkbenchState;
  setPreferences: null;
}

/** All but the first two act on the question's scope. */
export const CLUSTER_PARAMETERS = {
  /** Gives the new cluster's scope, which becomes the current one. */
  createCluster: clusterSpecSchema.extend({ name: clusterNameSchema.optional() }),
  /** The first of a run of free ports that no saved cluster has either. By default, one for each broker in scope. */
  findFreePorts: z.strictObject({
    count: wholeNumberSchema('The count of ports', 1, MAX_BROKERS).optional(),
    from: portSchema.min(1).default(DEFAULT_PORT),
  }),
  /** Starts it unless it runs, and makes it the current one. With `port`, it first moves there for good. */
  openCluster: z.strictObject({ port: portSchema.optional() }),
  /** Stops it cleanly. It stays stopped at the next launch, unless it is the current one. */
  closeCluster: nothing,
  renameCluster: z.strictObject({ name: clusterNameSchema }),
  /** Deletes its records, actors and findings too. */
  deleteCluster: nothing,
};

export interface ClusterResults {
  createCluster: string;
  findFreePorts: number;
  openCluster: null;
  closeCluster: null;
  renameCluster: null;
  deleteCluster: null;
}
