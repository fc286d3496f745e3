<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { LowLevelEntry } from '../../shared/actors/low-level.ts';
import CodeBlock from '../ui/CodeBlock.vue';
import { t } from './low-level-words.ts';

/** Newest first. */
const { entries } = defineProps<{ entries: readonly LowLevelEntry[] }>();

const chosenId = ref<number>();
const shown = computed(() => entries.find(({ id }) => id === chosenId.value) ?? entries[0]);

watch(
  () => entries[0]?.id,
  () => (chosenId.value = undefined),
);
</script>

<template>
  <div class="steps">
    <ol :aria-label="t.history">
      <li v-for="entry in entries" :key="entry.id">
        <button :aria-current="entry === shown" @click="chosenId = entry.id">
          <span class="faint number">{{ entry.id }}</span>
          <span>{{ t.steps[entry.step] }}</span>
          <span v-if="entry.error" class="outcome toned" data-tone="bad">{{ entry.error }}</span>
          <span v-else-if="entry.step === 'fetch'" class="outcome faint">{{
            t.records(entry.recordCount)
          }}</span>
        </button>
      </li>
    </ol>
    <div v-if="shown" class="stack">
      <p v-if="shown.exchanges.length === 0" class="hint">{{ t.noRequest }}</p>
      <div
        v-for="({ api, address, request, response }, index) in shown.exchanges"
        :key="index"
        class="exchange"
      >
        <h3 class="truncate">
          {{ t.request(api) }} <span class="hint">{{ t.to(address) }}</span>
        </h3>
        <CodeBlock :label="t.request(api)" :code="request" />
        <h3>{{ t.response(api) }}</h3>
        <CodeBlock v-if="response" :label="t.response(api)" :code="response" />
        <p v-else class="hint absent">{{ shown.error ? t.noAnswer : t.notSent }}</p>
      </div>
    </div>
  </div>
</template>

<style scoped>
.steps {
  display: grid;
  grid-template-columns: 190px minmax(0, 1fr);
  align-items: start;
  gap: 12px;
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
ol {
  max-height: 400px;
  overflow-y: auto;
}
button {
  display: grid;
  grid-template-columns: 22px minmax(0, 1fr);
  width: 100%;
  padding: 5px 8px;
  border-radius: var(--radius);
  outline-offset: -2px;
}
button:hover,
button[aria-current='true'] {
  background: var(--hover);
}
button[aria-current='true'] {
  font-weight: 500;
}
.outcome {
  grid-column: 2;
  font-size: var(--size-tiny);
  overflow-wrap: anywhere;
}
.exchange {
  display: grid;
  grid-template: auto auto / repeat(2, minmax(0, 1fr));
  grid-auto-flow: column;
  gap: 4px 12px;
}
h3 {
  font-size: var(--size-small);
}
h3 .hint {
  font-weight: 400;
}
.exchange :deep(pre) {
  max-height: 380px;
}
.absent {
  display: grid;
  place-items: center;
  border: 1px dashed var(--line-strong);
  border-radius: var(--radius);
}
</style>
