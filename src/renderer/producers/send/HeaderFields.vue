<script setup lang="ts">
import { X } from '@lucide/vue';
import { useTemplateRef, watch } from 'vue';
import UiButton from '../../ui/UiButton.vue';
import type { Draft } from '../store.ts';
import { t } from './words.ts';

const headers = defineModel<Draft['headers']>({ required: true });

const names = useTemplateRef('names');
// A new row may lie behind the form's footer, and the focus brings it into sight.
watch(
  () => headers.value.length,
  (count, before) => count > before && names.value?.at(-1)?.focus(),
  { flush: 'post' },
);
</script>

<template>
  <div v-if="headers.length > 0" class="headers" role="group" :aria-label="t.headers">
    <template v-for="(header, index) in headers" :key="index">
      <input
        ref="names"
        v-model="header.key"
        class="input mono"
        :aria-label="t.headerName(index + 1)"
        :placeholder="t.header"
      />
      <input
        v-model="header.value"
        class="input mono"
        :aria-label="t.headerValue(index + 1)"
        :placeholder="t.empty"
      />
      <UiButton
        variant="quiet"
        :icon="X"
        :label="t.removeHeader(index + 1)"
        @click="headers = headers.toSpliced(index, 1)"
      />
    </template>
  </div>
</template>

<style scoped>
.headers {
  display: grid;
  grid-template-columns: 2fr 3fr auto;
  gap: 6px;
}
</style>
