<script setup lang="ts">
import CopyButton from './CopyButton.vue';
import { t } from './words.ts';

defineProps<{ label: string; code: string; wrap?: boolean }>();
</script>

<template>
  <div class="block">
    <pre :class="{ wrap }" tabindex="0" role="group" :aria-label="label">{{ code }}</pre>
    <CopyButton class="copy" :text="code" :label="t.copy(label)" />
  </div>
</template>

<style scoped>
.block {
  display: flex;
  align-items: flex-start;
  min-width: 0;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--sunken);
}
pre {
  flex: 1;
  align-self: stretch;
  min-width: 0;
  padding: 8px 0 8px 12px;
  overflow: auto;
  border-radius: var(--radius);
  outline-offset: -2px;
  tab-size: 4;
}
.wrap {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
.copy {
  margin: 5px;
}
</style>
