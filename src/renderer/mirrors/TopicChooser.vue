<script setup lang="ts">
import { computed, ref } from 'vue';
import CheckField from '../ui/CheckField.vue';
import { t } from './words.ts';

const MAX_SHOWN = 200;

const { names } = defineProps<{ names: readonly string[] }>();
const chosen = defineModel<string[]>({ required: true });

const filter = ref('');
const matching = computed(() =>
  names.filter((name) => name.toLowerCase().includes(filter.value.trim().toLowerCase())),
);
const isChosen = computed(() => new Set(chosen.value));

function choose(some: readonly string[], isOn: boolean): void {
  const changed = new Set(some);
  chosen.value = names.filter((name) => (changed.has(name) ? isOn : isChosen.value.has(name)));
}
</script>

<template>
  <div class="card clipped" role="group" :aria-label="t.topics">
    <div class="row bar">
      <CheckField
        :model-value="matching.length > 0 && matching.every((name) => isChosen.has(name))"
        :label="t.all"
        @update:model-value="choose(matching, $event)"
      />
      <input
        v-model="filter"
        class="input push"
        :aria-label="t.filter"
        :placeholder="t.filter"
        @keydown.enter.prevent
      />
    </div>
    <div class="names">
      <CheckField
        v-for="name in matching.slice(0, MAX_SHOWN)"
        :key="name"
        :model-value="isChosen.has(name)"
        :label="name"
        @update:model-value="choose([name], $event)"
      />
      <p v-if="matching.length > MAX_SHOWN" class="hint">{{ t.more(matching.length - MAX_SHOWN) }}</p>
    </div>
  </div>
</template>

<style scoped>
.bar {
  padding: 6px 6px 6px 12px;
  border-bottom: 1px solid var(--line);
}
.bar .input {
  width: 180px;
}
.names {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 6px 12px;
  max-height: 132px;
  padding: 10px 12px;
  overflow: auto;
  overflow-wrap: anywhere;
}
</style>
