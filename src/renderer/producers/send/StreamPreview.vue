<script setup lang="ts">
import { formatBytes } from '../../ui/format.ts';
import UiBadge from '../../ui/UiBadge.vue';
import { wordFailure } from '../../workbench/store.ts';
import { useQuery } from '../../workbench/use-query.ts';
import type { StreamDraft } from '../store.ts';
import { t } from './words.ts';

const { stream } = defineProps<{ stream: StreamDraft }>();

const RECORDS = 4;

const records = useQuery('previewStream', () => {
  const { key, value, tombstoneEvery } = stream;
  return { stream: { key, value, tombstoneEvery }, count: RECORDS };
});
</script>

<template>
  <div class="preview" role="group" :aria-label="t.firstRecords">
    <p v-if="records.failure" class="toned" data-tone="bad">{{ wordFailure(records.failure) }}</p>
    <ol v-else>
      <li v-for="({ key, value, sizeBytes, isJson }, index) in records.value" :key="index">
        <bdi class="mono truncate" :class="key === null ? 'faint' : 'soft'">{{ key ?? 'null' }}</bdi>
        <bdi class="mono truncate" :class="{ faint: value === null }" :title="value ?? ''">{{
          value ?? 'null'
        }}</bdi>
        <span class="row caption number">
          <UiBadge v-if="isJson">JSON</UiBadge>{{ value === null ? t.tombstone : formatBytes(sizeBytes) }}
        </span>
      </li>
    </ol>
  </div>
</template>

<style scoped>
.preview {
  min-height: 92px;
  padding: 6px 8px;
  border-radius: var(--radius);
  background: var(--sunken);
  font-size: var(--size-small);
}
ol {
  display: grid;
  grid-template-columns: fit-content(35%) minmax(0, 1fr) auto;
  column-gap: 10px;
}
li {
  display: grid;
  grid-column: 1 / -1;
  grid-template-columns: subgrid;
  align-items: center;
  height: 20px;
}
.caption {
  justify-content: flex-end;
  gap: 4px;
}
</style>
