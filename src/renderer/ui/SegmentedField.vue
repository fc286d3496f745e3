<script setup lang="ts" generic="Value">
import type { Choice } from './choice.ts';
import SegmentedControl from './SegmentedControl.vue';
import UiField from './UiField.vue';

defineProps<{ label: string; choices: readonly Choice<Value>[] }>();
const chosen = defineModel<Value>({ required: true });
</script>

<template>
  <UiField v-slot="field" :label :hint="choices.find(({ value }) => value === chosen)?.hint">
    <SegmentedControl v-model="chosen" :label :choices v-bind="field" />
  </UiField>
</template>
