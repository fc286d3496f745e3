<script setup lang="ts" generic="Value">
import { nextTick, useId, useTemplateRef } from 'vue';
import type { Choice } from './choice.ts';

const { choices } = defineProps<{ label: string; choices: readonly Choice<Value>[] }>();
const chosen = defineModel<Value>({ required: true });

const name = useId();
const group = useTemplateRef('group');

/** A radio button checks itself, but it must go on showing the model if the choice is refused. */
async function choose(value: Value): Promise<void> {
  chosen.value = value;
  await nextTick();
  group.value
    ?.querySelectorAll('input')
    .forEach((input, index) => (input.checked = choices[index]?.value === chosen.value));
}
</script>

<template>
  <div ref="group" class="segments" role="radiogroup" :aria-label="label">
    <label v-for="choice in choices" :key="choice.label" :title="choice.hint">
      <input type="radio" :name :checked="choice.value === chosen" @change="choose(choice.value)" />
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
