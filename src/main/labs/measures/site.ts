import { WORLD_PARAMETERS, type Input, type Results } from '../../../shared/api.ts';
import type { LabCluster } from '../../../shared/labs/lab.ts';
import type { WorldState } from '../../../shared/state.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Task } from '../../runtime/task.ts';
import type { Query } from '../../world/query.ts';
import type { World } from '../../world/world.ts';
import type { LearnerProgram } from '../challenge/learner-program.ts';
import type { EventLog } from '../event-log.ts';
import type { LabMirror } from '../mirror.ts';
import type { Fuel } from './fuel.ts';

/** A small answer can take long to find. */
const STATE_UNITS = 2000;
const QUERY_UNITS = 10_000;

/** Where a lab is played. Its clock may be virtual or real. */
export interface Site {
  readonly clock: Clock;
  readonly world: World;
  readonly events: EventLog;
  /** Only in a challenge. */
  readonly program?: LearnerProgram;
  /** Only a lab with a standby has these. The mirror is the one out of this site. */
  readonly standby?: Site;
  readonly mirror?: LabMirror;
}

const noStandby = (): never => {
  throw new UserError('This lab has no standby cluster.');
};

export const siteOf = (site: Site, on: LabCluster): Site =>
  on === 'primary' ? site : (site.standby ?? noStandby());
export const mirrorOf = (site: Site): LabMirror => site.mirror ?? noStandby();

/** One look at a site, in which every part of a measure sees the same state. */
export class Glance {
  readonly site: Site;
  readonly #fuel: Fuel;
  #state: WorldState | undefined;

  constructor(site: Site, fuel: Fuel) {
    this.site = site;
    this.#fuel = fuel;
  }

  get state(): WorldState {
    if (!this.#state) this.#fuel.spend(STATE_UNITS);
    return (this.#state ??= this.site.world.state());
  }

  query<M extends Query>(method: M, input: Input<M>): Task<Results[M]> {
    this.#fuel.spend(QUERY_UNITS);
    return this.site.world.call(method, WORLD_PARAMETERS[method].parse(input) as never);
  }
}
