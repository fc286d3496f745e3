import { useIntervalFn } from '@vueuse/core';
import { computed, ref, type ComputedRef } from 'vue';
import type { PipelineView } from '../../../shared/actors/pipeline.ts';
import type { ProducerStatus } from '../../../shared/actors/producer.ts';
import { useQuery } from '../../workbench/use-query.ts';

const LOOK_MS = 200;

/** The inside of a producer. Batches age and leave while its counts stand still, so it also looks by itself. */
export function usePipeline(producer: () => ProducerStatus): ComputedRef<PipelineView> {
  const looks = ref(0);
  useIntervalFn(() => producer().pending > 0 && looks.value++, LOOK_MS);
  const query = useQuery(
    'describePipeline',
    () => ({ name: producer().spec.name }),
    () => JSON.stringify([looks.value, producer()]),
  );
  return computed(() => query.value ?? { insides: null, trace: null, logs: [] });
}
