import type { CommandInput } from '../../shared/commands.ts';
import { useAction, type Action } from '../ui/use-action.ts';
import { useWorkbench } from './store.ts';

/** A refusal is either thrown, or shown by whoever made it, which then resolves to false. */
export type Run = (command: CommandInput) => unknown;

/** Runs commands for one part of a screen, which shows their refusals with `ActionError`. */
export function useCommands(): { action: Action; run(command: CommandInput): Promise<boolean> } {
  const workbench = useWorkbench();
  const action = useAction();
  return { action, run: (command) => action.run(() => workbench.run(command)) };
}
