<script setup lang="ts" generic="Value">
import { useId } from 'vue';
import type { Choice } from './choice.ts';

defineProps<{ label: string; choices: readonly Choice<Value>[] }>();
const chosen = defineModel<Value>({ required: true });

const name = useId();
</script>

<template>
  <div class="segments" role="radiogroup" :aria-label="label">
    <label v-for="choice in choices" :key="choice.label" :title="choice.hint">
      <input v-model="chosen" type="radio" :name :value="choice.value" />
      {{ choice.label }}
    </label>
  </div>
</template>

<style scoped>
.segments {
  display: flex;
  flex: none;
  height: var(--control);
  padding: 2px;
  border-radius: var(--radius);
  background: var(--pressed);
}
label {
  position: relative;
  display: grid;
  flex: auto;
  place-items: center;
  padding: 0 10px;
  border-radius: var(--radius-small);
  color: var(--text-soft);
  font-size: var(--size-small);
  font-weight: 500;
  white-space: nowrap;
}
label:has(:checked) {
  background: light-dark(var(--surface), var(--line-strong));
  box-shadow: var(--shadow-low);
  color: var(--text);
}
label:has(:focus-visible) {
  outline: 2px solid var(--accent);
}
input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  opacity: 0;
  cursor: pointer;
}
</style>
