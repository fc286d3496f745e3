import type { Params, Results, WorldMethod } from '../../shared/api.ts';
import type { Task } from '../runtime/task.ts';
import type { WorldContext } from './context.ts';

export type Query = Exclude<WorldMethod, 'run' | 'controlClock'>;

/** The answers to some methods. None changes a run, so looking at a lab never alters its replay. */
export type Queries<Methods extends Query, On = WorldContext> = {
  [M in Methods]: (context: On, params: Params<M>) => Task<Results[M]>;
};
