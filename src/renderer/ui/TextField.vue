<script setup lang="ts">
import UiField from './UiField.vue';

defineOptions({ inheritAttrs: false });
defineProps<{ label: string; hint?: string }>();
const text = defineModel<string>({ required: true });
</script>

<template>
  <UiField v-slot="field" :label :hint>
    <input
      v-model="text"
      class="input"
      spellcheck="false"
      autocomplete="off"
      v-bind="{ ...field, ...$attrs }"
    />
  </UiField>
</template>
