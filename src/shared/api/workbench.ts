import { clusterSpecSchema } from '../cluster/spec.ts';
import type { WorkbenchState } from '../state.ts';
import { nothing } from './parameters.ts';

export const WORKBENCH_PARAMETERS = {
  getState: nothing,
  createCluster: clusterSpecSchema,
  /** Tries again to open the saved cluster, after a failure such as a taken port. */
  openCluster: nothing,
  /** Deletes its records, actors and findings too. */
  deleteCluster: nothing,
};

export interface WorkbenchResults {
  getState: WorkbenchState;
  createCluster: null;
  openCluster: null;
  deleteCluster: null;
}
