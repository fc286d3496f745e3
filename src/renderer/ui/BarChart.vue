<script setup lang="ts">
import { computed } from 'vue';
import { formatCount } from './format.ts';
import type { Tone } from './tone.ts';

export interface Bar {
  /** Short enough to stand under the bar, such as a partition's number. */
  label: string;
  value: number;
  tone?: Tone;
}

/** Beyond this many bars, their figures no longer fit and show only on hover. */
const MOST_FIGURES = 16;

const { bars, format = formatCount } = defineProps<{
  label: string;
  bars: readonly Bar[];
  format?: (value: number) => string;
}>();

const highest = computed(() => Math.max(...bars.map(({ value }) => value)) || 1);
const labelEvery = computed(() => Math.ceil(bars.length / MOST_FIGURES));
</script>

<template>
  <ul class="chart number" :class="{ dense: labelEvery > 1 }" :aria-label="label">
    <li
      v-for="(bar, index) in bars"
      :key="bar.label"
      :data-tone="bar.tone ?? 'accent'"
      :title="`${bar.label}: ${format(bar.value)}`"
    >
      <span class="caption axis" :class="{ 'visually-hidden': index % labelEvery > 0 }">{{ bar.label }}</span>
      <span class="bar" :style="{ height: `${(bar.value / highest) * 100}%` }">
        <span class="figure" :class="{ 'visually-hidden': labelEvery > 1 }">{{ format(bar.value) }}</span>
      </span>
    </li>
  </ul>
</template>

<style scoped>
.chart {
  display: flex;
  gap: 6px;
  height: 120px;
  padding: 18px 0 20px;
}
.dense {
  gap: 0;
}
li {
  position: relative;
  display: flex;
  flex: 1;
  align-items: flex-end;
  justify-content: center;
  min-width: 0;
}
.bar {
  position: relative;
  display: flex;
  justify-content: center;
  width: 85%;
  max-width: 56px;
  min-height: 1px;
  border-radius: 3px 3px 0 0;
  background: color-mix(in srgb, var(--tone) 75%, transparent);
  transition: height 150ms;
}
.axis,
.figure {
  position: absolute;
  white-space: nowrap;
}
.axis {
  top: calc(100% + 2px);
}
.figure {
  bottom: 100%;
  color: var(--text-soft);
  font-size: var(--size-tiny);
}
</style>
