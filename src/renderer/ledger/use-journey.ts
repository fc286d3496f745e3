import { watchThrottled } from '@vueuse/core';
import { ref } from 'vue';
import type { Journey, RecordAddress } from '../../shared/ledger/journey.ts';
import { useWorld } from '../workbench/store.ts';
import { useQuery, type Query } from '../workbench/use-query.ts';

/** A journey goes on for as long as anything happens in the world. */
export function useJourney(address: () => RecordAddress): Readonly<Query<Journey>> {
  const revision = ref(0);
  watchThrottled(useWorld(), () => revision.value++, { throttle: 500 });
  return useQuery('getJourney', address, () => revision.value);
}
