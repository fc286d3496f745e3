import { reactive } from 'vue';

/** The state of something that a user asked for, so that a refusal shows beside the control that caused it. */
export interface Action {
  readonly busy: boolean;
  readonly error: string | undefined;
  /** Resolves to whether the work succeeded. */
  run(work: () => unknown): Promise<boolean>;
  dismiss(): void;
}

export function useAction(): Action {
  const action = reactive({
    busy: false,
    error: undefined as string | undefined,
    async run(work: () => unknown) {
      action.busy = true;
      action.dismiss();
      try {
        await work();
        return true;
      } catch (error) {
        action.error = error instanceof Error ? error.message : String(error);
        return false;
      } finally {
        action.busy = false;
      }
    },
    dismiss() {
      action.error = undefined;
    },
  });
  return action;
}
