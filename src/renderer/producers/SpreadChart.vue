<script setup lang="ts">
import { computed } from 'vue';
import BarChart, { type Bar } from '../ui/BarChart.vue';
import { t } from './words.ts';

/** A count for each partition. */
const { counts } = defineProps<{ label: string; counts: readonly number[] }>();

const MAX_BARS = 100;

const total = computed(() => counts.reduce((sum, count) => sum + count, 0));
const busiest = computed(() => [...counts.entries()].sort((a, b) => b[1] - a[1]).slice(0, MAX_BARS));
const skewOf = (count: number): number => (count * counts.length) / total.value;

const bars = computed(() =>
  busiest.value
    .toSorted((a, b) => a[0] - b[0])
    .map(([partition, value]): Bar => ({ label: String(partition), value })),
);
const verdict = computed(() => {
  const [partition, count] = busiest.value[0] ?? [0, 0];
  return count > 0 && t.skew(partition, Math.round((100 * count) / total.value), skewOf(count).toFixed(1));
});
</script>

<template>
  <BarChart :label :bars />
  <p v-if="verdict" class="soft verdict">{{ verdict }}</p>
  <p v-if="counts.length > MAX_BARS" class="hint">{{ t.busiestOnly(MAX_BARS) }}</p>
</template>

<style scoped>
.verdict {
  font-size: var(--size-small);
}
</style>
