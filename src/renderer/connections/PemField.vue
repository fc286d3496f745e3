<script setup lang="ts">
import UiField from '../ui/UiField.vue';

defineProps<{ label: string; hint?: string; kind: 'CERTIFICATE' | 'PRIVATE KEY' }>();
const text = defineModel<string>({ required: true });
</script>

<template>
  <UiField v-slot="field" :label :hint>
    <textarea
      v-model="text"
      class="input"
      rows="3"
      spellcheck="false"
      autocomplete="off"
      :placeholder="`-----BEGIN ${kind}-----`"
      v-bind="field"
    />
  </UiField>
</template>

<style scoped>
textarea {
  font-family: var(--font-mono);
  font-size: var(--size-tiny);
}
</style>
