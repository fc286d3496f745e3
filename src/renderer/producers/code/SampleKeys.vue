<script setup lang="ts">
import { computed } from 'vue';
import type { Failure } from '../../../shared/outcome.ts';
import SegmentedControl from '../../ui/SegmentedControl.vue';
import { wordFailure } from '../../workbench/store.ts';
import SpreadChart from '../SpreadChart.vue';
import type { Draft } from '../store.ts';
import { wordProducerFailure } from './failure.ts';
import type { Preview } from './use-preview.ts';
import { t } from './words.ts';

const { preview } = defineProps<{
  preview: Preview;
  keyCount: number;
  generatorFailure: Failure | undefined;
}>();
const samples = defineModel<Draft['samples']>({ required: true });

const rows = computed(() => preview.rows.filter(({ given }) => given.key !== null));
const counts = computed(() => {
  const byPartition = Map.groupBy(rows.value, ({ partition }) => partition);
  return Array.from(
    { length: preview.partitionCount },
    (_, partition) => byPartition.get(partition)?.length ?? 0,
  );
});
</script>

<template>
  <div class="samples">
    <div class="stack source">
      <div class="row">
        <h3 class="soft">{{ t.sampleKeys }}</h3>
        <SegmentedControl
          v-model="samples.isGenerated"
          class="push"
          :label="t.sampleKeys"
          :choices="[
            { value: false, label: t.typed },
            { value: true, label: t.generated },
          ]"
        />
      </div>
      <template v-if="samples.isGenerated">
        <textarea
          v-model="samples.generator"
          class="input mono"
          rows="3"
          :aria-label="t.generator"
          spellcheck="false"
        />
        <p v-if="generatorFailure" class="toned" data-tone="bad">{{ wordFailure(generatorFailure) }}</p>
        <p v-else class="hint">{{ t.fromGenerator(keyCount) }}</p>
      </template>
      <textarea
        v-else
        v-model="samples.typed"
        class="input mono"
        rows="5"
        wrap="off"
        :aria-label="t.onePerLine"
        spellcheck="false"
      />
    </div>
    <div v-if="preview.rows.length > 0">
      <SpreadChart :label="t.spread" :counts />
      <p v-if="rows.length < keyCount" class="hint">{{ t.coverage(rows.length, keyCount) }}</p>
    </div>
    <p v-else-if="preview.failure" class="toned" data-tone="bad">
      {{ wordProducerFailure(preview.failure) }}
    </p>
  </div>
</template>

<style scoped>
.samples {
  display: grid;
  grid-template-columns: minmax(230px, 2fr) minmax(0, 3fr);
  gap: 20px;
  padding: 10px 12px 12px;
  border-top: 1px solid var(--line);
  background: var(--canvas);
  font-size: var(--size-small);
}
.source {
  gap: 6px;
}
h3 {
  font-weight: 500;
}
</style>
