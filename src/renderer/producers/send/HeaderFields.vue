<script setup lang="ts">
import { X } from '@lucide/vue';
import UiButton from '../../ui/UiButton.vue';
import type { Draft } from '../store.ts';
import { t } from './words.ts';

const headers = defineModel<Draft['headers']>({ required: true });
</script>

<template>
  <div v-if="headers.length > 0" class="headers" role="group" :aria-label="t.headers">
    <template v-for="(header, index) in headers" :key="index">
      <input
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
