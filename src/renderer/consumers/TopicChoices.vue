<script setup lang="ts">
import { computed, useId } from 'vue';
import { useTopicNames } from '../topics/use-topic-names.ts';
import { t } from './form-words.ts';

const chosen = defineModel<string[]>({ required: true });

const id = useId();
const known = useTopicNames();
// A consumer keeps its topic when that is deleted.
const initial = chosen.value;
const names = computed(() => [...new Set([...known.value, ...initial])]);
</script>

<template>
  <div role="group" :aria-labelledby="id">
    <p :id class="label">{{ t.topics }}</p>
    <div class="row wrap topics">
      <label v-for="name in names" :key="name" class="row">
        <input v-model="chosen" type="checkbox" :value="name" /><span class="truncate">{{ name }}</span>
      </label>
    </div>
  </div>
</template>

<style scoped>
.label {
  margin-bottom: 4px;
  color: var(--text-soft);
  font-size: var(--size-small);
  font-weight: 500;
}
.topics {
  gap: 6px;
  max-height: 96px;
  overflow-y: auto;
}
label {
  gap: 6px;
  height: var(--control);
  padding: 0 10px 0 8px;
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  cursor: pointer;
}
label:has(:checked) {
  border-color: var(--accent);
}
</style>
