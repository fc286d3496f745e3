import { computed, type ComputedRef } from 'vue';
import type { ProducerSpec } from '../../../shared/actors/producer.ts';
import { wordProducerFailure } from '../code/failure.ts';
import { distinctPartitions } from '../code/key-rows.ts';
import { useFormPreview } from '../code/use-form-preview.ts';
import { useProducers } from '../store.ts';
import { t } from './words.ts';

/** Enough to tell code that keeps a count, or draws at random, from code that does not. */
const TRIALS = 12;

/** Says which partition the key in the send form goes to. */
export function useDestination(spec: () => ProducerSpec): ComputedRef<string | undefined> {
  const draft = useProducers().draftOf(spec());
  const preview = useFormPreview(spec, TRIALS);
  return computed(() => {
    if (draft.partition !== undefined) return t.goesTo(draft.partition);
    const { rows, failure } = preview.value;
    const [row] = rows;
    if (!row || row.failure) return failure && wordProducerFailure(row?.failure ?? failure);
    const partitions = distinctPartitions(rows.map(({ partition }) => partition));
    if (partitions.length > 1) return t.varies(partitions);
    if (row.partition === null) return t.goesAnywhere;
    const [client, theirs] = row.java === row.partition ? ['librdkafka', row.librdkafka] : ['Java', row.java];
    const isDisputed = theirs !== null && theirs !== row.partition;
    return `${t.goesTo(row.partition)} ${isDisputed ? t.otherClient(client, theirs) : ''}`.trimEnd();
  });
}
