<script setup lang="ts">
import { FastForward, Pause, Play } from '@lucide/vue';
import { computed } from 'vue';
import UiButton from '../../ui/UiButton.vue';
import type { Action } from '../../ui/use-action.ts';
import { useWorld } from '../../workbench/store.ts';
import { useLabs } from '../store.ts';
import { useLab } from '../use-lab.ts';
import { t } from './words.ts';

const { action } = defineProps<{ action: Action }>();

const labs = useLabs();
const lab = useLab();
const world = useWorld();

const paused = computed(() => world.value.clock.paused);
const next = computed(() => lab.value.steps.findIndex(({ status }) => status === 'next'));
const disabled = computed(() => !!labs.awaitedPrediction);

const toggle = () =>
  action.run(() => labs.call('controlClock', { action: paused.value ? 'resume' : 'pause' }));
</script>

<template>
  <UiButton
    :variant="labs.cameToWatch && paused ? 'primary' : 'plain'"
    :icon="FastForward"
    :disabled
    @click="action.run(() => labs.call('playLab', {}))"
  >
    {{ t.playAll }}
  </UiButton>
  <UiButton
    :variant="labs.cameToWatch || !paused ? 'plain' : 'primary'"
    :icon="paused ? Play : Pause"
    :disabled
    @click="toggle"
  >
    {{ !paused ? t.pause : next < 0 ? t.goOn : t.runStep(next + 1) }}
  </UiButton>
</template>
