<script setup lang="ts">
import type { Tone } from './tone.ts';

const { tone = 'accent' } = defineProps<{
  label: string;
  /** From 0 to 1. */
  fraction: number;
  tone?: Tone;
}>();
</script>

<template>
  <progress :value="Number.isFinite(fraction) ? fraction : 0" :aria-label="label" :data-tone="tone" />
</template>

<style scoped>
progress {
  display: block;
  width: 100%;
  min-width: 40px;
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  appearance: none;
}
progress::-webkit-progress-bar {
  background: var(--pressed);
}
progress::-webkit-progress-value {
  border-radius: 3px;
  background: var(--tone);
}
</style>
