<script setup lang="ts">
import ActionError from '../../ui/ActionError.vue';
import type { Action } from '../../ui/use-action.ts';

/** Text that scrolls, over buttons that stay. */
defineProps<{ label: string; action?: Action }>();
</script>

<template>
  <div class="panel">
    <div class="stack body" tabindex="0" role="region" :aria-label="label"><slot /></div>
    <footer>
      <ActionError v-if="action" :action />
      <div class="row buttons"><slot name="actions" /></div>
    </footer>
  </div>
</template>

<style scoped>
.panel {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
  min-height: 0;
}
.body {
  position: relative;
  gap: 18px;
  padding: 16px;
  overflow-y: auto;
  outline-offset: -2px;
}
.body > :deep(*) {
  flex-shrink: 0;
}
footer {
  display: grid;
  gap: 8px;
  padding: 10px 16px;
  border-top: 1px solid var(--line);
  background: var(--canvas);
}
.buttons {
  justify-content: flex-end;
  min-height: var(--control);
}
</style>
