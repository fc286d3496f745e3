<script setup lang="ts">
import { computed, ref } from 'vue';
import type { LagSample } from '../../shared/groups/status.ts';
import { formatCount } from '../ui/format.ts';
import { useClock } from './use-clock.ts';
import { t } from './words.ts';

/** Each sample holds until the next, and the last is the present. */
const { samples } = defineProps<{ samples: readonly LagSample[] }>();

const MIN_SPAN_MS = 10_000;

const clock = useClock();
const endMs = computed(() => samples.at(-1)?.atMs ?? 0);
const startMs = computed(() => Math.min(samples[0]?.atMs ?? 0, endMs.value - MIN_SPAN_MS));
const peak = computed(() => Math.max(0, ...samples.map(({ lag }) => lag)));
/** The next round number, so that the scale holds still while the lag creeps. */
const top = computed(() => {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, peak.value)));
  return Math.max(2, Math.ceil(peak.value / unit) * unit);
});

const xOf = (atMs: number): number => (100 * (atMs - startMs.value)) / (endMs.value - startMs.value);
const yOf = (lag: number): number => 100 - (100 * lag) / top.value;
const line = computed(() =>
  samples
    .map(({ atMs, lag }, index) => `${index ? 'H' : 'M'}${xOf(atMs)}${index ? 'V' : ' '}${yOf(lag)}`)
    .join(''),
);
const area = computed(() => samples[0] && `${line.value}V100H${xOf(samples[0].atMs)}Z`);

const pointedFraction = ref<number>();
const pointed = computed(() => {
  if (pointedFraction.value === undefined) return undefined;
  const atMs = startMs.value + pointedFraction.value * (endMs.value - startMs.value);
  const sample = samples.findLast((each) => each.atMs <= atMs);
  return sample && { atMs, lag: sample.lag };
});

function point({ clientX, currentTarget }: PointerEvent): void {
  const { left, width } = (currentTarget as Element).getBoundingClientRect();
  pointedFraction.value = (clientX - left) / width;
}
</script>

<template>
  <div
    class="chart number"
    role="img"
    :aria-label="t.lagChart(clock.format(startMs), peak, samples.at(-1)?.lag ?? 0)"
  >
    <div class="caption scale">
      <span>{{ formatCount(top) }}</span><span>0</span>
    </div>
    <svg
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      @pointermove="point"
      @pointerleave="pointedFraction = undefined"
    >
      <path class="grid" d="M0 0H100M0 50H100M0 100H100" />
      <path class="area" :d="area" />
      <path class="line" :d="line" />
      <path v-if="pointed" class="cursor" :d="`M${xOf(pointed.atMs)} 0V100`" />
    </svg>
    <div class="caption times">
      <span>{{ samples.length > 0 ? clock.format(startMs) : '' }}</span>
      <span v-if="pointed" class="soft"
        >{{ clock.format(pointed.atMs) }} · {{ t.lagOf(formatCount(pointed.lag)) }}</span
      >
      <span>{{ t.now }}</span>
    </div>
  </div>
</template>

<style scoped>
.chart {
  display: grid;
  grid-template: 88px auto / auto minmax(0, 1fr);
  gap: 4px 8px;
}
.scale,
.times {
  display: flex;
  justify-content: space-between;
}
.scale {
  flex-direction: column;
  margin: -4px 0;
  line-height: 1;
  text-align: right;
}
.times {
  grid-column: 2;
}
svg {
  width: 100%;
  height: 100%;
  overflow: visible;
}
path {
  fill: none;
  vector-effect: non-scaling-stroke;
}
.grid {
  stroke: var(--line);
}
.area {
  fill: color-mix(in srgb, var(--accent) 12%, transparent);
}
.line {
  stroke: var(--accent);
  stroke-width: 1.5;
  stroke-linejoin: round;
}
.cursor {
  stroke: var(--text-faint);
}
</style>
