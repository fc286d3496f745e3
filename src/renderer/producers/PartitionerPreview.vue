<script setup lang="ts">
import { ArrowRight } from '@lucide/vue';
import type { PreviewRow } from '../../shared/actors/pipeline.ts';
import type { Failure } from '../../shared/outcome.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiField from '../ui/UiField.vue';
import { wordFailure } from '../workbench/store.ts';

defineProps<{ rows: PreviewRow[]; failure: Failure | undefined }>();
const keys = defineModel<string>({ required: true });
</script>

<template>
  <div class="preview">
    <UiField v-slot="field" label="Sample keys, one a line">
      <textarea v-bind="field" v-model="keys" class="input mono" rows="5" wrap="off" spellcheck="false" />
    </UiField>
    <div class="grow">
      <h3 class="soft">Where they go</h3>
      <ul v-if="rows.length > 0" aria-label="Preview">
        <li v-for="(row, index) in rows" :key="index" class="row">
          <span class="key truncate">
            <UiBadge v-if="row.given.key === null">null</UiBadge>
            <bdi v-else class="mono">{{ row.given.key }}</bdi>
          </span>
          <ArrowRight class="faint" />
          <span v-if="row.failure" class="toned truncate" data-tone="bad" :title="row.failure.message">
            {{ wordFailure(row.failure) }}
          </span>
          <span v-else-if="row.partition === null" class="soft">any partition</span>
          <span v-else
            >partition <strong>{{ row.partition }}</strong></span
          >
        </li>
      </ul>
      <p v-else-if="failure" class="toned" data-tone="bad">{{ wordFailure(failure) }}</p>
    </div>
  </div>
</template>

<style scoped>
.preview {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
  gap: 20px;
  padding: 10px 12px 12px;
  border-top: 1px solid var(--line);
  background: var(--canvas);
  font-size: var(--size-small);
}
h3 {
  margin-bottom: 10px;
  font-weight: 500;
}
textarea.input,
li {
  line-height: 20px;
}
li {
  height: 20px;
}
ul {
  max-height: 240px;
  overflow-y: auto;
}
.key {
  flex: 0 0 110px;
}
</style>
