import { defineStore } from 'pinia';
import { computed, shallowRef, type ComputedRef } from 'vue';
import type { Input, Method, Results } from '../../shared/api.ts';
import type { CommandInput, CommandResult } from '../../shared/commands.ts';
import type { Failure } from '../../shared/outcome.ts';
import { DEFAULT_PREFERENCES } from '../../shared/preferences.ts';
import type { OpenState, WorkbenchState } from '../../shared/state.ts';
import { wordRefusal } from '../refusals/translate.ts';
import { Connection, type ConnectionStatus } from './connection.ts';

export function wordFailure({ message, line }: Failure): string {
  // A lab's mistake names its line already, for the command line.
  const place = line === undefined ? '' : `Line ${line}: `;
  return wordRefusal(message.startsWith(place) ? message : place + message);
}

export const useWorkbench = defineStore('workbench', () => {
  const status = shallowRef<ConnectionStatus>('connecting');
  /** Nothing inside it is reactive: what changes is replaced, and the rest keeps its identity. */
  const state = shallowRef<WorkbenchState>({
    phase: 'opening',
    scope: null,
    scopes: [],
    preferences: DEFAULT_PREFERENCES,
  });
  /** Outlives its cluster, for the screens that are still being taken down. */
  const lastWorld = shallowRef<OpenState>();

  function receive(next: WorkbenchState): void {
    state.value = next;
    if (next.phase === 'open') lastWorld.value = next;
  }
  const connection = new Connection({ onState: receive, onStatus: (next) => (status.value = next) });

  const ask = connection.call.bind(connection);

  /** Like `ask`, but a refusal is thrown, for `useAction` to show. */
  async function call<M extends Method>(method: M, input: Input<M>, scopeId?: string): Promise<Results[M]> {
    const outcome = await ask(method, input, scopeId);
    if (!outcome.ok) throw new Error(wordFailure(outcome.failure), { cause: outcome.failure });
    return outcome.value;
  }

  /** By the time it resolves, the state shows what the command did. */
  async function run(command: CommandInput): Promise<CommandResult> {
    const result = await call('run', command);
    await connection.refresh();
    return result;
  }

  const scope = computed(() => state.value.scope);
  const view = connection.view.bind(connection);
  const refresh = connection.refresh.bind(connection);

  return { status, state, scope, lastWorld, ask, call, run, view, refresh };
});

/** For the screens of an open cluster. */
export function useWorld(): ComputedRef<OpenState> {
  const workbench = useWorkbench();
  return computed(() => {
    if (!workbench.lastWorld) throw new Error('No cluster has been opened.');
    return workbench.lastWorld;
  });
}
