import { failureOf } from '../../shared/outcome.ts';
import type { Preferences } from '../../shared/preferences.ts';
import type { ScopeEntry, ScopeState, WorkbenchState } from '../../shared/state.ts';
import { UserError } from '../../shared/user-error.ts';
import { Signal } from '../runtime/signal.ts';
import type { Scope } from './scope.ts';
import { StatePublisher } from './state-publisher.ts';

export interface Surroundings {
  /** The cluster that a question without a scope is about. */
  readonly currentId: string | undefined;
  readonly preferences: Preferences;
}

/** It is read from a timer too, where a throw would end the process and every other world with it. */
function stateOf(scope: Scope): ScopeState {
  try {
    return scope.state();
  } catch (error) {
    return { phase: 'failed', failure: failureOf(error) };
  }
}

/** The workbench's worlds by id, and the state that a viewer of each sees. */
export class Scopes {
  /** A new cluster may take the id of a deleted one, so whatever keeps ids has to let go of that one. */
  readonly removed = new Signal();
  readonly #surroundings: () => Surroundings;
  readonly #scopes = new Map<string, { scope: Scope; states: StatePublisher }>();
  readonly #currentStates = new StatePublisher(() => this.state(undefined));

  constructor(surroundings: () => Surroundings) {
    this.#surroundings = surroundings;
  }

  /** Takes the place of one with the same id, whose viewers stay. */
  add(scope: Scope): void {
    const { id } = scope.entry();
    const states = this.#scopes.get(id)?.states ?? new StatePublisher(() => this.state(id));
    this.#scopes.set(id, { scope, states });
    this.changed();
  }

  /** Its viewers are shown the current cluster. */
  remove(id: string): void {
    this.changed();
    this.#scopes.delete(id);
    this.removed.notify();
  }

  has(id: string): boolean {
    return this.#scopes.has(id);
  }

  /** Without an id, for what every viewer sees: the list of scopes, or the preferences. */
  changed(id?: string): void {
    for (const [other, { states }] of this.#scopes) if (id === undefined || id === other) states.invalidate();
    this.#currentStates.invalidate();
  }

  /** Never stands the current cluster in for one that is gone, since the caller is about to act on it. */
  get(id: string | undefined): Scope {
    const scope = this.#find(id ?? this.#surroundings().currentId);
    if (scope) return scope;
    throw new UserError(id === undefined ? 'No cluster is open.' : 'That cluster is no longer there.');
  }

  isNameTaken(name: string, exceptId?: string): boolean {
    return this.names(exceptId).includes(name);
  }

  /** Clusters and connections stand in one list, so they share their names. */
  names(exceptId?: string): string[] {
    return this.#entries().flatMap(({ id, kind, name }) => (kind === 'lab' || id === exceptId ? [] : name));
  }

  state(id: string | undefined): WorkbenchState {
    const { currentId, preferences } = this.#surroundings();
    const scope = this.#find(id) ?? this.#find(currentId);
    return {
      ...(scope ? stateOf(scope) : { phase: 'empty' }),
      scope: scope?.entry() ?? null,
      scopes: this.#entries(),
      preferences,
    };
  }

  states(id: string | undefined): StatePublisher {
    return this.#scopes.get(id ?? '')?.states ?? this.#currentStates;
  }

  #entries(): ScopeEntry[] {
    return Array.from(this.#scopes.values(), ({ scope }) => scope.entry());
  }

  #find(id: string | undefined): Scope | undefined {
    return this.#scopes.get(id ?? '')?.scope;
  }
}
