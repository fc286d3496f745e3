<script setup lang="ts">
defineProps<{
  title: string;
  note?: string;
  /** The body runs to the edges, as a table does. */
  flush?: boolean;
}>();
</script>

<template>
  <section class="card panel" :aria-label="title">
    <header class="row">
      <h2>{{ title }}</h2>
      <span v-if="note" class="hint truncate">{{ note }}</span>
      <div class="row push actions"><slot name="actions" /></div>
    </header>
    <div class="body" :class="flush ? 'flush' : 'stack'"><slot /></div>
  </section>
</template>

<style scoped>
.panel {
  display: flex;
  flex-direction: column;
  min-width: 0;
  overflow: clip;
}
header {
  flex: none;
  height: 40px;
  padding: 0 8px 0 12px;
  border-bottom: 1px solid var(--line);
}
h2,
.actions {
  flex: none;
}
.body {
  flex: 1;
  min-height: 0;
}
.stack {
  padding: 12px;
}
.flush {
  position: relative;
  overflow: auto;
}
</style>
