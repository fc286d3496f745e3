import { refDebounced } from '@vueuse/core';
import { computed, type ComputedRef } from 'vue';
import type { PipelinePreview } from '../../../shared/actors/pipeline.ts';
import type { ProducerFailure, ProducerSpec } from '../../../shared/actors/producer.ts';
import type { Input } from '../../../shared/api.ts';
import { useWorld } from '../../workbench/store.ts';
import { useQuery } from '../../workbench/use-query.ts';
import { useProducers } from '../store.ts';

const TYPING_PAUSE_MS = 250;

export interface Preview extends PipelinePreview {
  /** Of the whole question, or else of the first record that has one. */
  failure: ProducerFailure | undefined;
}

/** What the engine makes of some keys, under the code that is in the editors. */
export function usePreview(
  spec: () => ProducerSpec,
  question: () => Omit<Input<'previewPipeline'>, 'producer'>,
): ComputedRef<Preview> {
  const world = useWorld();
  const producers = useProducers();
  const edited = refDebounced(
    computed(() => producers.edited(spec())),
    TYPING_PAUSE_MS,
  );
  const query = useQuery(
    'previewPipeline',
    () => {
      const { name: _name, ...producer } = edited.value;
      return { producer, ...question() };
    },
    () => {
      const topic = world.value.cluster.topics.find(({ name }) => name === spec().topic);
      return topic?.partitions.map(({ leader }) => Number(leader !== -1)).join('');
    },
  );
  return computed(() => {
    const preview: PipelinePreview = (!query.failure && query.value) || {
      partitionCount: 0,
      grownCount: 0,
      rows: [],
      logs: [],
    };
    const failures = preview.rows.flatMap(({ skipped, failure }) => [
      ...skipped,
      ...(failure ? [failure] : []),
    ]);
    return { ...preview, failure: query.failure ?? preview.unloaded ?? failures[0] };
  });
}
