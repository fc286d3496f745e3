<script setup lang="ts">
import { Hourglass, Pause, Play, Plug, StepForward } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { computed } from 'vue';
import { SPEEDS, type ClockControl } from '../../shared/clock.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { t } from './clock-words.ts';
import { formatWorldTime, virtualStartMs } from './world-time.ts';

const TYPING = 'input, textarea, select, [contenteditable], dialog, [role=menu]';
const PRESSABLE = 'button, summary, [role=button], [role=option], [role=treeitem], [role=slider]';

const workbench = useWorkbench();
const world = useWorld();

const clock = computed(() => world.value.clock);
const isHeld = computed(() => clock.value.heldBy !== null);
const isSlow = computed(() => clock.value.paused || clock.value.speed < 1);
const speeds = computed(() => SPEEDS.filter((speed) => speed <= 1 || clock.value.canFastForward));
const speed = computed({
  get: () => clock.value.speed as (typeof SPEEDS)[number],
  set: (chosen) => control({ action: 'speed', speed: chosen }),
});

/** The one refusal is that a client has just connected, which the new state says itself. */
async function control(request: ClockControl): Promise<void> {
  await workbench.ask('controlClock', request);
  await workbench.refresh();
}

const toggle = () => control({ action: clock.value.paused ? 'resume' : 'pause' });
const step = () => control({ action: 'step' });

useEventListener('keydown', (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isHeld.value) return;
  if (!(target instanceof Element) || target.closest(TYPING)) return;
  if (key === '.') void step();
  else if (key === ' ' && !target.closest(PRESSABLE)) {
    event.preventDefault();
    if (!event.repeat) void toggle();
  }
});
</script>

<template>
  <div class="row controls" role="group" :aria-label="t.clock">
    <span class="row" role="status">
      <UiBadge v-if="isHeld" :icon="Plug" :title="t.heldHint">{{ t.held }}</UiBadge>
      <UiBadge
        v-else-if="isSlow && clock.waitingCommands > 0"
        tone="warn"
        :icon="Hourglass"
        :title="t.waitingHint"
      >
        {{ t.waiting(clock.waitingCommands) }}
      </UiBadge>
    </span>
    <time class="hint number" :title="t.time">{{
      formatWorldTime(clock.wallMs, virtualStartMs(clock), isSlow)
    }}</time>
    <UiButton
      small
      class="toggle"
      :variant="clock.paused ? 'primary' : 'plain'"
      :icon="clock.paused ? Play : Pause"
      :disabled="isHeld"
      :title="t.pauseHint"
      aria-keyshortcuts="Space"
      @click="toggle"
    >
      {{ clock.paused ? t.resume : t.pause }}
    </UiButton>
    <UiButton
      small
      :icon="StepForward"
      :disabled="isHeld"
      :title="t.stepHint"
      aria-keyshortcuts="."
      @click="step"
    >
      {{ t.step }}
    </UiButton>
    <select v-model="speed" class="input number" :aria-label="t.speed" :title="t.speed" :disabled="isHeld">
      <option v-for="each in speeds" :key="each" :value="each">
        {{ each < 1 ? `1/${1 / each}` : each }}×
      </option>
    </select>
  </div>
</template>

<style scoped>
.controls {
  gap: 6px;
}
time {
  margin: 0 4px;
}
.toggle {
  min-width: 82px;
}
select {
  --control: 24px;
  flex: none;
  width: 80px;
  font-size: var(--size-small);
}
</style>
