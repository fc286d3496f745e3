<script setup lang="ts" generic="Value">
import type { Choice } from './choice.ts';
import UiField from './UiField.vue';

defineOptions({ inheritAttrs: false });
defineProps<{ label: string; choices: readonly Choice<Value>[]; hint?: string }>();
const chosen = defineModel<Value>({ required: true });
</script>

<template>
  <UiField v-slot="field" :label :hint="choices.find(({ value }) => value === chosen)?.hint ?? hint">
    <select v-model="chosen" class="input" v-bind="{ ...field, ...$attrs }">
      <option v-for="(choice, index) in choices" :key="index" :value="choice.value">
        {{ choice.label }}
      </option>
    </select>
  </UiField>
</template>
