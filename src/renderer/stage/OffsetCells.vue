<script setup lang="ts">
import type { Cell } from './replica-role.ts';

defineProps<{ cells: readonly Cell[] }>();
</script>

<template>
  <span class="cells"><span v-for="(cell, index) in cells" :key="index" :class="cell" /></span>
</template>

<style scoped>
.cells {
  display: flex;
  align-items: center;
  gap: 2px;
  height: 6px;
}
.cells > * {
  flex: 1;
  height: 100%;
  border-radius: 1.5px;
}
.committed {
  background: color-mix(in srgb, var(--tone, var(--text-soft)) 62%, transparent);
}
.written {
  border: 1.5px solid light-dark(#d07f00, var(--warn));
}
.cells > .missing {
  height: 1.5px;
  background: var(--line-strong);
}
</style>
