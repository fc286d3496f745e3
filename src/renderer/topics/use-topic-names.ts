import { computed, type ComputedRef } from 'vue';
import { sortedTopics } from '../cluster/holdings.ts';
import { useWorld } from '../workbench/store.ts';

/** The topics that users made. */
export function useTopicNames(): ComputedRef<string[]> {
  const world = useWorld();
  return computed(() =>
    sortedTopics(world.value.cluster.topics).flatMap(({ name, internal }) => (internal ? [] : [name])),
  );
}
