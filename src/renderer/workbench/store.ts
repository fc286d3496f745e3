import { defineStore } from 'pinia';
import { computed, shallowRef, type ComputedRef } from 'vue';
import type { Input, Method, Results } from '../../shared/api.ts';
import type { CommandInput, CommandResult } from '../../shared/commands.ts';
import type { Failure } from '../../shared/outcome.ts';
import type { WorkbenchState, WorldState } from '../../shared/state.ts';
import { Connection, type ConnectionStatus } from '../connection.ts';

export function wordFailure({ message, line }: Failure): string {
  return line === undefined ? message : `Line ${line}: ${message}`;
}

export const useWorkbench = defineStore('workbench', () => {
  const connection = new Connection();
  const status = shallowRef<ConnectionStatus>('connecting');
  /** Replaced whole, several times a second, so nothing inside it is reactive. */
  const state = shallowRef<WorkbenchState>({ phase: 'opening' });
  /** Outlives its cluster, for the screens that are still being taken down. */
  const lastWorld = shallowRef<WorldState>();

  function receive(next: WorkbenchState): void {
    state.value = next;
    if (next.phase === 'open') lastWorld.value = next;
  }
  connection.onState(receive);
  connection.onStatus((next) => (status.value = next));

  const ask = connection.call.bind(connection);

  /** Like `ask`, but a refusal is thrown, for `useAction` to show. */
  async function call<M extends Method>(method: M, input: Input<M>): Promise<Results[M]> {
    const outcome = await ask(method, input);
    if (!outcome.ok) throw new Error(wordFailure(outcome.failure));
    return outcome.value;
  }

  /** By the time it resolves, the state shows what the command did. */
  async function run(command: CommandInput): Promise<CommandResult> {
    const result = await call('run', command);
    receive(await call('getState', {}));
    return result;
  }

  return { status, state, lastWorld, ask, call, run };
});

/** For the screens of an open cluster. */
export function useWorld(): ComputedRef<WorldState> {
  const workbench = useWorkbench();
  return computed(() => {
    if (!workbench.lastWorld) throw new Error('No cluster has been opened.');
    return workbench.lastWorld;
  });
}
