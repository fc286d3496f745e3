<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ title: string; icon?: Component }>();
</script>

<template>
  <div class="empty">
    <div v-if="icon" class="emblem"><component :is="icon" /></div>
    <strong>{{ title }}</strong>
    <p class="soft"><slot /></p>
    <div v-if="$slots.actions" class="row wrap"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: 4px;
  padding: 24px;
  text-align: center;
}
.emblem {
  display: grid;
  place-items: center;
  width: 44px;
  height: 44px;
  margin-bottom: 10px;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--surface);
  box-shadow: var(--shadow-low);
  color: var(--text-soft);
}
.emblem .lucide {
  width: 20px;
  height: 20px;
}
p {
  max-width: 420px;
  text-wrap: balance;
  /* Chinese then breaks at punctuation, and not inside a word. */
  word-break: keep-all;
  overflow-wrap: anywhere;
}
.row {
  justify-content: center;
  margin-top: 12px;
}
</style>
