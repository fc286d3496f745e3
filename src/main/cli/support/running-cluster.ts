import type { Command } from 'commander';
import type { Input, Method, Results } from '../../../shared/api.ts';
import type { CommandInput } from '../../../shared/commands.ts';
import type { WorldState } from '../../../shared/state.ts';
import { UserError } from '../../../shared/user-error.ts';
import { callRemote } from '../../web/remote.ts';
import { dataDirOf, onCluster } from './data-option.ts';
import { valueOf } from '../failure.ts';
import { watch } from './progress.ts';

/** Calls the API of the cluster that the command's `--data` names. */
export async function call<M extends Method>(
  command: Command,
  method: M,
  input: Input<M>,
): Promise<Results[M]> {
  return valueOf(await callRemote(dataDirOf(command), method, input, await scopeOf(command)));
}

/** Without `--cluster`, the one that the app opened last. */
async function scopeOf(command: Command): Promise<string | undefined> {
  const { cluster } = command.optsWithGlobals<{ cluster?: string }>();
  if (cluster === undefined) return undefined;
  const { scopes } = valueOf(await callRemote(dataDirOf(command), 'getState', {}));
  const clusters = scopes.filter(({ kind }) => kind === 'cluster');
  const scope = clusters.find(({ name }) => name === cluster);
  if (scope) return scope.id;
  throw new UserError(
    `There is no cluster named ${cluster}. The folder has: ${clusters.map(({ name }) => name).join(', ')}.`,
  );
}

/** For a method that takes a job's id: shows its progress, and lets Ctrl-C cancel it. */
export function callJob<M extends Method>(
  command: Command,
  label: string,
  method: M,
  input: Input<M>,
): Promise<Results[M]> {
  return watch(label, {
    run: (jobId) => call(command, method, { ...input, jobId }),
    progress: (jobId) => call(command, 'getProgress', { jobId }),
    cancel: (jobId) => call(command, 'cancelJob', { jobId }),
  });
}

export async function worldState(command: Command): Promise<WorldState> {
  const state = await call(command, 'getState', {});
  if (state.phase === 'open') return state;
  if (state.phase === 'stopped') throw new UserError('That cluster is stopped. Start it in the app.');
  throw new UserError(
    state.phase === 'failed' ? state.failure.message : 'The app has no cluster yet. Create one.',
  );
}

/** Gives a command its action: to apply the world's command that its arguments and flags make. */
export function applies<Args extends unknown[]>(
  command: Command,
  make: (...args: Args) => CommandInput,
): void {
  onCluster(command).action(async (...args) => {
    await call(command, 'run', make(...(args as Args)));
  });
}
