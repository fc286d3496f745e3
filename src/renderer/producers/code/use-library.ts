import { computed, ref, type ComputedRef } from 'vue';
import type { CodeSlot, ProducerCommand, SavedFunction } from '../../../shared/actors/producer.ts';
import { useDialogs, type Confirmation } from '../../ui/dialogs.ts';
import { useWorkbench } from '../../workbench/store.ts';
import { useQuery } from '../../workbench/use-query.ts';
import { kindOf, templatesFor } from './slots.ts';

export interface Library {
  /** Those that fit the slot. */
  readonly saved: ComputedRef<SavedFunction[]>;
  change(command: ProducerCommand): Promise<void>;
  /** Asks first if the code exists nowhere else. Otherwise it goes ahead. */
  giveUp(code: string, confirmation: Confirmation): unknown;
}

/** The code that an editor can load: templates, and the functions saved with the cluster. */
export function useLibrary(slot: () => CodeSlot): Library {
  const workbench = useWorkbench();
  const dialogs = useDialogs();
  const revision = ref(0);
  const query = useQuery(
    'listFunctions',
    () => ({}),
    () => revision.value,
  );
  const saved = computed(() => query.value?.filter(({ kind }) => kind === kindOf(slot())) ?? []);
  return {
    saved,
    async change(command) {
      await workbench.run(command);
      revision.value++;
    },
    giveUp(code, confirmation) {
      const isKept =
        code.trim() === '' || [...templatesFor(slot()), ...saved.value].some((it) => it.code === code);
      return isKept ? confirmation.submit() : dialogs.confirm(confirmation);
    },
  };
}
