<script setup lang="ts">
import { Check, Copy } from '@lucide/vue';
import { refAutoReset } from '@vueuse/core';
import UiButton from './UiButton.vue';
import { t } from './words.ts';

const { text } = defineProps<{ text: string; label: string }>();

const copied = refAutoReset(false, 1500);

async function copy(): Promise<void> {
  await navigator.clipboard.writeText(text);
  copied.value = true;
}
</script>

<template>
  <UiButton
    variant="quiet"
    small
    :icon="copied ? Check : Copy"
    :label="copied ? t.copied : label"
    @click="copy"
  />
</template>
