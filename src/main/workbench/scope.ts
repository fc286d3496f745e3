import type { Params, Results, WorldMethod } from '../../shared/api.ts';
import type { ScopeEntry, ScopeState } from '../../shared/state.ts';
import type { KafkaCluster } from '../world/context.ts';
import type { World } from '../world/world.ts';

/** A world that a page can view and act on: a cluster of the user's, a lab, or a connection to a real Kafka. */
export interface Scope {
  /** Cheap: it is read for every state of every scope. */
  entry(): ScopeEntry;
  state(): ScopeState;
  /** For a snapshot. It throws where no world is running. */
  readonly engine: World;
  /** Only a connection has it. It refuses a writer while it is locked. */
  endpoint?(intent: Intent): Endpoint;
  call<M extends WorldMethod>(method: M, params: Params<M>): Promise<Results[M]>;
}

export type Intent = 'read' | 'write';

export type Endpoint = Pick<KafkaCluster, 'bootstrapServers' | 'dialFrom'>;
