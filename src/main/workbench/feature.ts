import type { Method, Params, Results } from '../../shared/api.ts';
import type { Clusters } from './clusters/clusters.ts';
import type { Connections } from './connections/connections.ts';
import type { Jobs } from './jobs.ts';
import type { Scopes } from './scopes.ts';
import type { Transfers } from './transfers.ts';

/** What the workbench gives each of its features. */
export interface Bench {
  readonly dataDir: string;
  readonly scopes: Scopes;
  readonly clusters: Clusters;
  readonly connections: Connections;
  readonly jobs: Jobs;
  readonly transfers: Transfers;
}

/** Answers some methods that no single world could. `scopeId` is the question's, if it named one. */
export type Feature<Methods extends Method> = {
  [M in Methods]: (params: Params<M>, scopeId: string | undefined) => Results[M] | Promise<Results[M]>;
} & { close(): void | Promise<void> };

export interface FeatureEntry {
  /** The table of its methods' parameters. */
  readonly methods: object;
  /** Called at the first question, so that a launch pays for no feature that it does not use. */
  load(bench: Bench): Promise<Feature<never>>;
}
