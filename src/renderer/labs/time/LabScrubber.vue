<script setup lang="ts">
import { computed, ref } from 'vue';
import { language } from '../../language.ts';
import { useWorld } from '../../workbench/store.ts';
import { t as guideWords } from '../guide/words.ts';
import { stepInView } from '../store.ts';
import { useLab } from '../use-lab.ts';
import { formatMoment } from './runs.ts';
import { useEventMarks } from './use-marks.ts';
import { t } from './words.ts';

const { seek } = defineProps<{ disabled: boolean; seek: (atMs: number) => Promise<unknown> }>();

/** An arrow key moves by this share of the whole. */
const NUDGE = 0.02;
const DIRECTIONS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  PageDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageUp: 1,
};

const lab = useLab();
const world = useWorld();
const events = useEventMarks();

/** Where the thumb was put, until the lab has caught up with it. */
const wantedMs = ref<number>();
const shownMs = computed(() => wantedMs.value ?? world.value.clock.nowMs);
const spanMs = computed(() => Math.max(1, lab.value.endMs - lab.value.startMs));
const place = (atMs: number): string =>
  `${Math.min(100, ((atMs - lab.value.startMs) / spanMs.value) * 100)}%`;

const steps = computed(() =>
  lab.value.steps.flatMap(({ atMs, title }, index) =>
    atMs === null
      ? []
      : { atMs, number: index + 1, title: title?.[language.value] ?? guideWords.step(index + 1) },
  ),
);
/** A step that follows closely on another keeps its line, and leaves out its number. */
const hasRoom = (index: number): boolean =>
  (steps.value[index + 1]?.atMs ?? Infinity) - (steps.value[index]?.atMs ?? 0) > spanMs.value * 0.025;
const valueText = computed(() => {
  const step = steps.value[stepInView(lab.value.steps)];
  return step ? t.inStep(formatMoment(shownMs.value), step.title) : formatMoment(shownMs.value);
});

/** One replay at a time, and then one more for wherever the thumb has got to. */
async function moveTo(atMs: number): Promise<void> {
  const isMoving = wantedMs.value !== undefined;
  wantedMs.value = Math.min(lab.value.endMs, Math.max(lab.value.startMs, atMs));
  if (isMoving) return;
  for (let askedMs; askedMs !== wantedMs.value;) await seek((askedMs = wantedMs.value));
  wantedMs.value = undefined;
}

function press(event: KeyboardEvent): void {
  const direction = DIRECTIONS[event.key];
  if (!direction) return;
  event.preventDefault();
  if (event.key.startsWith('Arrow')) return void moveTo(shownMs.value + direction * spanMs.value * NUDGE);
  // An event's time is rounded down, so it has happened only a millisecond later. A step's start comes first.
  const starts = steps.value.map(({ atMs }) => atMs);
  const moments = events.value.map(({ atMs }) => atMs + 1);
  const marks = [...starts, ...moments.filter((atMs) => starts.every((start) => Math.abs(start - atMs) > 2))];
  const distances = marks.map((atMs) => (atMs - shownMs.value) * direction).filter((ms) => ms > 1);
  void moveTo(shownMs.value + direction * Math.min(spanMs.value, ...distances));
}
</script>

<template>
  <div class="scrubber" :class="{ disabled }">
    <div class="marks" aria-hidden="true">
      <span class="track"><span :style="{ width: place(shownMs) }" /></span>
      <span
        v-for="({ atMs, number, title }, index) in steps"
        :key="number"
        class="step caption"
        :style="{ left: place(atMs) }"
        :title
        @click="disabled || moveTo(atMs)"
      >
        {{ hasRoom(index) ? number : '' }}
      </span>
      <span
        v-for="{ id, atMs, tone, text } in events"
        :key="id"
        class="event"
        :data-tone="tone"
        :style="{ left: place(atMs) }"
        :title="text[language]"
        @click="disabled || moveTo(atMs + 1)"
      />
    </div>
    <input
      type="range"
      step="any"
      :min="lab.startMs"
      :max="lab.endMs"
      :value="shownMs"
      :disabled
      :aria-label="t.moment"
      :aria-valuetext="valueText"
      :title="t.keys"
      @input="moveTo(($event.target as HTMLInputElement).valueAsNumber)"
      @keydown="press"
    />
  </div>
</template>

<style scoped>
.scrubber {
  position: relative;
  flex: 1;
  height: 40px;
}
.marks {
  position: absolute;
  inset: 0 6px;
}
.marks > * {
  position: absolute;
}
.track {
  inset: 18px 0;
  overflow: hidden;
  border-radius: 2px;
  background: var(--line-strong);
}
.track > span {
  display: block;
  height: 100%;
  background: var(--accent-fill);
}
.step {
  top: 2px;
  height: 16px;
  padding: 0 3px;
  border-left: 1px solid var(--text-faint);
  line-height: 12px;
  cursor: pointer;
}
.event {
  top: 29px;
  width: 5px;
  height: 5px;
  border-radius: 50%;
  background: var(--tone);
  opacity: 0.5;
  cursor: pointer;
  translate: -50%;
}
.event:not([data-tone='normal']) {
  z-index: 1;
  opacity: 1;
}
.event[data-tone='bad'] {
  z-index: 2;
  border-radius: 0;
  rotate: 45deg;
  scale: 1.2;
}
input {
  position: absolute;
  top: 13px;
  width: 100%;
  height: 14px;
  border-radius: 7px;
  background: none;
  cursor: pointer;
  appearance: none;
}
input::-webkit-slider-thumb {
  width: 12px;
  height: 12px;
  border-radius: 50%;
  background: var(--accent-fill);
  box-shadow: 0 0 0 2px var(--surface);
  appearance: none;
}
.disabled * {
  cursor: default;
}
input:disabled::-webkit-slider-thumb {
  background: var(--text-faint);
}
</style>
