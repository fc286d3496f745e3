import { defineStore } from 'pinia';
import { computed } from 'vue';
import { useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';

export const useLedger = defineStore('ledger', () => {
  const world = useWorld();
  const query = useQuery(
    'listFindings',
    () => ({}),
    () => `${world.value.cluster.clusterId} ${world.value.ledger.revision}`,
  );
  /** Newest first. */
  const findings = computed(() => query.value?.toReversed());
  const failure = computed(() => query.failure);
  return { findings, failure };
});
