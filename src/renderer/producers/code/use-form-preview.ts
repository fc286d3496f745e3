import type { ComputedRef } from 'vue';
import type { ProducerSpec } from '../../../shared/actors/producer.ts';
import { useQuery } from '../../workbench/use-query.ts';
import { filledHeaders, useProducers } from '../store.ts';
import { usePreview, type Preview } from './use-preview.ts';

/** The record in the send form, or the first of the stream there, taken through the code that many times. */
export function useFormPreview(
  spec: () => ProducerSpec,
  times = 1,
  partitionCount?: () => number | undefined,
): ComputedRef<Preview> {
  const draft = useProducers().draftOf(spec());
  const generated = useQuery('previewStream', () => ({
    stream: { key: draft.stream.key, value: draft.stream.value },
    count: 1,
  }));
  return usePreview(spec, () => {
    const { key, value } = (draft.mode === 'stream' && generated.value?.[0]) || draft.record;
    return {
      keys: Array<string | null>(times).fill(key),
      value,
      headers: filledHeaders(draft),
      partitionCount: partitionCount?.(),
    };
  });
}
