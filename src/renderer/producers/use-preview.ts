import { refDebounced } from '@vueuse/core';
import { computed, type ComputedRef } from 'vue';
import type { PreviewRow } from '../../shared/actors/pipeline.ts';
import type { ProducerSpec } from '../../shared/actors/producer.ts';
import type { Failure } from '../../shared/outcome.ts';
import { useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import type { Draft } from './store.ts';

const TYPING_PAUSE_MS = 250;

/** Where the engine puts the sample keys, under the partitioner in the editor. */
export function usePreview(
  spec: () => ProducerSpec,
  draft: Draft,
): ComputedRef<{ rows: PreviewRow[]; failure: Failure | undefined }> {
  const world = useWorld();
  const code = refDebounced(
    computed(() => draft.code),
    TYPING_PAUSE_MS,
  );
  const query = useQuery(
    'previewPipeline',
    () => ({
      producer: {
        topic: spec().topic,
        settings: spec().settings,
        partitioner: spec().partitioner === null ? null : code.value,
      },
      keys: [...draft.sampleKeys.split('\n').filter((key) => key !== ''), null],
      value: draft.record.value,
    }),
    () => world.value.cluster.topics.find(({ name }) => name === spec().topic)?.partitions.length,
  );
  return computed(() => {
    const rows = query.failure ? [] : (query.value?.rows ?? []);
    return { rows, failure: query.failure ?? rows.find((row) => row.failure)?.failure };
  });
}
