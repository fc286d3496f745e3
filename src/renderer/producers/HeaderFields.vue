<script setup lang="ts">
import { X } from '@lucide/vue';
import UiButton from '../ui/UiButton.vue';
import type { Draft } from './store.ts';

const headers = defineModel<Draft['headers']>({ required: true });
</script>

<template>
  <div v-if="headers.length > 0" class="headers" role="group" aria-label="Headers">
    <template v-for="(header, index) in headers" :key="index">
      <input
        v-model="header.key"
        class="input mono"
        :aria-label="`Name of header ${index + 1}`"
        placeholder="Header"
      />
      <input
        v-model="header.value"
        class="input mono"
        :aria-label="`Value of header ${index + 1}`"
        placeholder="empty"
      />
      <UiButton
        variant="quiet"
        :icon="X"
        :label="`Remove header ${index + 1}`"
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
