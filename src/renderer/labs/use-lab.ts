import { computed, type ComputedRef } from 'vue';
import type { LabView, RunEntry } from '../../shared/labs/view.ts';
import { useLabs } from './store.ts';

/** For what is shown only beside a lab. It outlives the lab, for the parts that are still being taken down. */
export function useLab(): ComputedRef<LabView> {
  const labs = useLabs();
  return computed((last?: LabView) => {
    const lab = labs.lab ?? last;
    if (!lab) throw new Error('No lab is in view.');
    return lab;
  });
}

export const runInView = ({ runs, runId }: LabView): RunEntry | undefined =>
  runs.find(({ id }) => id === runId);
