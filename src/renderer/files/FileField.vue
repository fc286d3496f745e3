<script setup lang="ts">
import { FileCheck, FileUp } from '@lucide/vue';
import { formatBytes } from '../ui/format.ts';
import { t } from './words.ts';

defineProps<{ label: string; accept?: string }>();
const file = defineModel<File | undefined>();

function choose({ target }: Event): void {
  const input = target as HTMLInputElement;
  file.value = input.files?.[0] ?? file.value;
  // So that the same file can be chosen again, once it has been mended.
  input.value = '';
}
</script>

<template>
  <label class="row" @drop.prevent="file = $event.dataTransfer?.files[0] ?? file">
    <input type="file" class="visually-hidden" :aria-label="label" :accept @change="choose" />
    <component :is="file ? FileCheck : FileUp" class="soft" />
    <span class="grow truncate">{{ file?.name ?? t.choose }}</span>
    <span class="caption">{{ file ? formatBytes(file.size) : label }}</span>
  </label>
</template>

<style scoped>
label {
  position: relative;
  padding: 12px 14px;
  border: 1px dashed var(--line-strong);
  border-radius: var(--radius-large);
  background: var(--sunken);
  cursor: pointer;
}
label:hover,
label:has(:focus-visible) {
  border-color: var(--accent);
}
label:has(:focus-visible) {
  outline: 2px solid var(--accent);
}
</style>
