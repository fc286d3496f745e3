import type { NodeAction } from '../../../shared/cluster/commands.ts';
import { CONTROLLER_ID } from '../../../shared/cluster/spec.ts';
import type { NodeState } from '../../../shared/cluster/status.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Task } from '../../runtime/task.ts';
import type { Environment } from '../environment.ts';
import type { Candidate, Quorum } from './quorum.ts';

const STATE_AFTER = {
  start: 'running',
  freeze: 'frozen',
  stop: 'stopped',
  kill: 'killed',
  'power-off': 'powered-off',
} as const;

/** Node 100: a controller that stands apart from the brokers, as in production. */
export class ControllerNode implements Candidate {
  readonly id = CONTROLLER_ID;
  state: NodeState = 'running';
  readonly #quorum: Quorum;
  readonly #environment: Environment;

  constructor(quorum: Quorum, environment: Environment) {
    this.#quorum = quorum;
    this.#environment = environment;
  }

  get responsive(): boolean {
    return this.state === 'running';
  }

  *act(action: NodeAction): Task {
    if (action === 'wipe')
      throw new UserError("The controller's disk stands for a whole quorum's, and cannot be wiped.");
    const isDown = this.state !== 'running' && this.state !== 'frozen';
    if (isDown && action === 'freeze')
      throw new UserError('The controller is not running, so it cannot be frozen.');
    const state = STATE_AFTER[action];
    if (state === this.state || (isDown && action !== 'start')) return;
    this.state = state;
    this.#environment.emit({ type: 'node-state-changed', nodeId: this.id, state });
    if (action === 'start' || action === 'freeze') this.#quorum.review();
    else this.#quorum.onNodeExit(this.id);
  }
}
