import { computed, type ComputedRef } from 'vue';
import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import { nameOfEnd } from '../../shared/faults/wording.ts';
import { language } from '../language.ts';
import type { Choice } from '../ui/choice.ts';
import { capitalised } from '../ui/format.ts';
import { useWorld } from '../workbench/store.ts';

const choiceOf = <End extends string | number>(value: End): Choice<End> => ({
  value,
  label: capitalised(nameOfEnd(value, language.value)),
});

/** Everything that a fault can be put on, as choices. */
export function useLinkEnds(): ComputedRef<{
  nodes: Choice<number>[];
  actors: Choice<string>[];
  crowds: Choice<string>[];
}> {
  const world = useWorld();
  return computed(() => {
    const { cluster, producers, consumers } = world.value;
    return {
      nodes: [...cluster.brokers.map(({ id }) => id), ...(cluster.combined ? [] : [CONTROLLER_ID])].map(
        choiceOf,
      ),
      actors: [...producers, ...consumers].map(({ spec }) => ({ value: spec.name, label: spec.name })),
      crowds: ['clients', 'outside'].map(choiceOf),
    };
  });
}
