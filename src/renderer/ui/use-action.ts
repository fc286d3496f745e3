import { reactive } from 'vue';
import type { Failure } from '../../shared/outcome.ts';

/** The state of something that a user asked for, so that a refusal shows beside the control that caused it. */
export interface Action {
  readonly busy: boolean;
  readonly error: string | undefined;
  /** The engine's own account of the error, where it has one. */
  readonly failure: Failure | undefined;
  /** Resolves to whether the work succeeded. */
  run(work: () => unknown): Promise<boolean>;
  dismiss(): void;
}

export function useAction(): Action {
  const action = reactive({
    busy: false,
    error: undefined as string | undefined,
    failure: undefined as Failure | undefined,
    async run(work: () => unknown) {
      action.busy = true;
      action.dismiss();
      try {
        await work();
        return true;
      } catch (error) {
        action.error = error instanceof Error ? error.message : String(error);
        action.failure = error instanceof Error ? (error.cause as Failure | undefined) : undefined;
        return false;
      } finally {
        action.busy = false;
      }
    },
    dismiss() {
      action.error = action.failure = undefined;
    },
  });
  return action;
}
