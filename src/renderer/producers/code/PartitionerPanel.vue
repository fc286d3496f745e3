<script setup lang="ts">
import { computed } from 'vue';
import type { CodeLog } from '../../../shared/actors/pipeline.ts';
import type { ProducerStatus } from '../../../shared/actors/producer.ts';
import { MAX_PREVIEW_PARTITIONS, MAX_SAMPLE_KEYS } from '../../../shared/api/producers.ts';
import { useAction } from '../../ui/use-action.ts';
import { useQuery } from '../../workbench/use-query.ts';
import { useProducers } from '../store.ts';
import CodePanel from './CodePanel.vue';
import KeyTable from './KeyTable.vue';
import OwnCodeSwitch from './OwnCodeSwitch.vue';
import SampleKeys from './SampleKeys.vue';
import { useLibrary } from './use-library.ts';
import { usePreview } from './use-preview.ts';
import { t } from './words.ts';

const { producer } = defineProps<{ producer: ProducerStatus; logs: CodeLog[] }>();

const GENERATED_KEYS = 500;

const action = useAction();
const library = useLibrary(() => 'partitioner');
const draft = useProducers().draftOf(producer.spec);
const { samples } = draft;

const generated = useQuery('previewStream', () => ({
  stream: { key: samples.generator, value: null },
  count: samples.isGenerated ? GENERATED_KEYS : 1,
}));
const keys = computed(() => {
  if (!samples.isGenerated) return samples.typed.split('\n').filter((key) => key !== '');
  return generated.failure ? [] : (generated.value?.map(({ key }) => key) ?? []);
});
const added = computed(() => Math.min(Math.floor(samples.addedPartitions ?? 0), MAX_PREVIEW_PARTITIONS));
const preview = usePreview(
  () => producer.spec,
  () => ({
    // Code that forgets the record with no key is the commonest mistake.
    keys: [...keys.value.slice(0, MAX_SAMPLE_KEYS), null],
    value: draft.record.value,
    addedPartitions: added.value > 0 ? added.value : undefined,
  }),
);
</script>

<template>
  <CodePanel
    :title="t.slot('partitioner')"
    :about="t.aboutPartitioner"
    at="partitioner"
    :producer
    :preview
    :logs
    :library
    :action
  >
    <template #actions>
      <OwnCodeSwitch :spec="producer.spec" at="partitioner" :built-in="t.kafkas" :library :action />
    </template>
    <SampleKeys
      v-model="draft.samples"
      :preview
      :key-count="keys.length"
      :generator-failure="generated.failure"
    />
    <KeyTable v-if="preview.rows.length > 0" v-model="samples.addedPartitions" :preview />
  </CodePanel>
</template>
