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
  <dl>
    <div
      v-for="{ label, value, meaning, tone } in stats"
      :key="label"
      role="group"
      :aria-label="label"
      :title="meaning"
    >
      <dt class="caption">{{ label }}</dt>
      <dd class="number" :class="{ toned: tone && value !== 0 }" :data-tone="tone">
        {{ typeof value === 'number' ? formatCount(value) : value }}
      </dd>
    </div>
  </dl>
</template>

<style scoped>
dl {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 24px;
}
dd {
  font-size: var(--size-large);
  font-weight: 600;
  line-height: 20px;
}
</style>
