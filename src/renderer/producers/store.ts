import { defineStore } from 'pinia';
import { reactive, watch } from 'vue';
import { PARTITIONER_TEMPLATES } from '../../shared/actors/code-templates.ts';
import type { ProducerInput, ProducerSpec } from '../../shared/actors/producer.ts';
import { useWorkbench } from '../workbench/store.ts';

/** What a user has typed for one producer. It is kept while they look at other screens. */
export interface Draft {
  mode: 'record' | 'stream';
  record: { key: string | null; value: string | null };
  stream: { key: string | null; value: string | null; recordsPerSecond: number; count: number | undefined };
  headers: { key: string; value: string }[];
  partition: number | undefined;
  timestampMs: number | undefined;
  /** The partitioner in the editor, which may be ahead of the one that is applied. */
  code: string;
  /** One on each line. */
  sampleKeys: string;
}

export const useProducers = defineStore('producers', () => {
  const workbench = useWorkbench();
  const drafts = new Map<string, Draft>();

  // Another tab can change a partitioner. Unless it was edited here too, the next send must not undo that.
  watch(
    () => workbench.lastWorld,
    (world, before) => {
      if (world?.cluster.clusterId !== before?.cluster.clusterId) return drafts.clear();
      for (const { spec } of world?.producers ?? []) {
        const draft = drafts.get(spec.name);
        const old = before?.producers.find((producer) => producer.spec.name === spec.name)?.spec.partitioner;
        if (draft && spec.partitioner !== null && (old === null || old === draft.code))
          draft.code = spec.partitioner;
      }
    },
    { flush: 'sync' },
  );

  function draftOf({ name, partitioner }: ProducerSpec): Draft {
    const template = PARTITIONER_TEMPLATES['phone-prefix'];
    const draft =
      drafts.get(name) ??
      reactive<Draft>({
        mode: 'record',
        record: { key: null, value: '' },
        stream: { key: '{{phone}}', value: 'record {{n}}', recordsPerSecond: 10, count: undefined },
        headers: [],
        partition: undefined,
        timestampMs: undefined,
        code: partitioner ?? template.code,
        sampleKeys: '13512345678\n13812345678\n13012345678\n18612345678',
      });
    drafts.set(name, draft);
    return draft;
  }

  const save = (producer: ProducerInput) => workbench.run({ type: 'producer.save', producer });

  function hasUnappliedCode(spec: ProducerSpec): boolean {
    return spec.partitioner !== null && spec.partitioner !== draftOf(spec).code;
  }

  async function applyCode(spec: ProducerSpec): Promise<void> {
    if (hasUnappliedCode(spec)) await save({ ...spec, partitioner: draftOf(spec).code });
  }

  async function remove(name: string): Promise<void> {
    await workbench.run({ type: 'producer.delete', name });
    drafts.delete(name);
  }

  return { draftOf, save, hasUnappliedCode, applyCode, remove };
});
