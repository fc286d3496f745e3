<script setup lang="ts">
import type { Component } from 'vue';
import type { Tone } from './tone.ts';

const { tone = 'neutral' } = defineProps<{ tone?: Tone; icon?: Component }>();
</script>

<template>
  <span class="badge" :data-tone="tone"><component :is="icon" v-if="icon" /><slot /></span>
</template>

<style scoped>
.badge {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 4px;
  height: 18px;
  padding: 0 6px;
  border-radius: var(--radius-small);
  background: var(--tone-wash);
  color: var(--tone);
  font: 500 var(--size-tiny) / 1 var(--font);
  vertical-align: middle;
  white-space: nowrap;
}
.lucide {
  width: 11px;
  height: 11px;
}
</style>
