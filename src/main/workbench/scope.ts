import type { Params, Results, WorldMethod } from '../../shared/api.ts';
import type { ScopeEntry, ScopeState } from '../../shared/state.ts';
import type { World } from '../world/world.ts';

/** A world that a page can view and act on: a cluster of the user's, or a lab. */
export interface Scope {
  /** Cheap: it is read for every state of every scope. */
  entry(): ScopeEntry;
  state(): ScopeState;
  /** For a snapshot. It throws where no world is running. */
  readonly engine: World;
  call<M extends WorldMethod>(method: M, params: Params<M>): Promise<Results[M]>;
}
