<script setup lang="ts">
import { formatCount } from './format.ts';
import type { Tone } from './tone.ts';

export interface Stat {
  label: string;
  value: number | string;
  meaning?: string;
  /** Applies unless the value is 0. */
  tone?: Tone;
}

defineProps<{ stats: readonly Stat[] }>();
</script>

<template>
  <div class="stats">
    <div
      v-for="{ label, value, meaning, tone } in stats"
      :key="label"
      role="group"
      :aria-label="label"
      :title="meaning"
    >
      <p class="caption">{{ label }}</p>
      <p class="number value" :class="{ toned: tone && value !== 0 }" :data-tone="tone">
        {{ typeof value === 'number' ? formatCount(value) : value }}
      </p>
    </div>
  </div>
</template>

<style scoped>
.stats {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 24px;
}
.value {
  font-size: var(--size-large);
  font-weight: 600;
  line-height: 20px;
}
</style>
