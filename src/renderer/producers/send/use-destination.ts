import { computed, type ComputedRef } from 'vue';
import type { ProducerSpec } from '../../../shared/actors/producer.ts';
import { wordProducerFailure } from '../code/failure.ts';
import { distinctPartitions } from '../code/key-rows.ts';
import { useFormPreview } from '../code/use-form-preview.ts';
import { useProducers } from '../store.ts';
import { t } from './words.ts';

/** Enough to tell code that keeps a count, or draws at random, from code that does not. */
const TRIALS = 12;

/** Says which partition the key in the send form goes to. `staleCount` is what a producer believes, if it is behind. */
export function useDestination(
  spec: () => ProducerSpec,
  staleCount: () => number | undefined,
): ComputedRef<string | undefined> {
  const producers = useProducers();
  const draft = producers.draftOf(spec());
  // Applying edited code starts a new process, with new metadata.
  const believed = computed(() => (producers.edited(spec()) === spec() ? staleCount() : undefined));
  const preview = useFormPreview(spec, TRIALS, () => believed.value);
  return computed(() => {
    if (draft.partition !== undefined) return t.goesTo(draft.partition);
    const { rows, failure } = preview.value;
    const [row] = rows;
    if (!row || row.failure) return failure && wordProducerFailure(row?.failure ?? failure);
    const partitions = distinctPartitions(rows.map(({ partition }) => partition));
    if (partitions.length > 1) return t.varies(partitions);
    if (row.partition === null) return t.goesAnywhere;
    if (believed.value) return t.goesToForNow(row.partition, believed.value);
    const [client, theirs] = row.java === row.partition ? ['librdkafka', row.librdkafka] : ['Java', row.java];
    const isDisputed = theirs !== null && theirs !== row.partition;
    return isDisputed ? t.goesToUnlike(row.partition, client, theirs) : t.goesTo(row.partition);
  });
}
