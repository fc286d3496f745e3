<script setup lang="ts">
import { ChevronDown, Columns2, Dices, FastForward, SkipBack, SkipForward } from '@lucide/vue';
import { computed } from 'vue';
import type { Input } from '../../../shared/api.ts';
import { useDialogs } from '../../ui/dialogs.ts';
import type { MenuItem } from '../../ui/menu.ts';
import { strayAction } from '../../ui/stray-action.ts';
import UiButton from '../../ui/UiButton.vue';
import UiMenu from '../../ui/UiMenu.vue';
import { useWorld } from '../../workbench/store.ts';
import { useLabs } from '../store.ts';
import { useLab } from '../use-lab.ts';
import CompareDialog from './CompareDialog.vue';
import LabScrubber from './LabScrubber.vue';
import { describeRun } from './runs.ts';
import { t } from './words.ts';

const SKIP_MS = 10_000;

const labs = useLabs();
const lab = useLab();
const world = useWorld();
const dialogs = useDialogs();

const disabled = computed(() => !!labs.awaitedPrediction);
const hasSteps = computed(() => lab.value.steps.length > 0);

const seek = (moment: Input<'seekLab'>) => strayAction.run(() => labs.seek(moment));

/** Several things can happen in one instant, so a step's start and the lab's end are asked for by name. */
function seekTime(atMs: number): Promise<unknown> {
  const { steps, endMs, hasEnded } = lab.value;
  const step =
    atMs >= endMs && hasSteps.value && !hasEnded
      ? steps.length
      : steps.findIndex((each) => each.atMs !== null && Math.abs(each.atMs - atMs) < 0.001);
  return seek(step < 0 ? { atMs } : { step });
}

function runMenu(): MenuItem[][] {
  const { runs, runId } = lab.value;
  const seed = Math.max(...runs.map((run) => run.seed)) + 1;
  return [
    runs.map((run) => ({
      label: t.run(run.id),
      hint: describeRun(run),
      checked: run.id === runId,
      select: () => strayAction.run(() => labs.call('viewRun', { runId: run.id })),
    })),
    [
      {
        label: t.anotherSeed,
        hint: t.seedMeaning,
        icon: Dices,
        select: () => strayAction.run(() => labs.call('restartLab', { seed })),
      },
      {
        label: t.compare,
        hint: runs.length < 2 ? t.needsTwo : undefined,
        icon: Columns2,
        disabled: runs.length < 2 || disabled.value,
        select: () => dialogs.open(CompareDialog, {}),
      },
    ],
  ];
}
</script>

<template>
  <section class="row time" data-keeps-focus :aria-label="t.time">
    <UiButton variant="quiet" small :icon="SkipBack" :label="t.toStart" @click="seekTime(lab.startMs)" />
    <LabScrubber :disabled :seek="seekTime" />
    <UiButton
      variant="quiet"
      small
      :icon="FastForward"
      :label="t.ahead"
      :disabled
      @click="seek({ atMs: world.clock.nowMs + SKIP_MS })"
    />
    <UiButton
      v-if="hasSteps"
      variant="quiet"
      small
      :icon="SkipForward"
      :label="t.toEnd"
      :disabled
      @click="seek({ step: lab.steps.length })"
    />
    <UiMenu :label="t.runs" :items="runMenu">
      <UiButton small class="runs">{{ t.run(lab.runId) }}<ChevronDown class="faint" /></UiButton>
    </UiMenu>
  </section>
</template>

<style scoped>
.time {
  gap: 4px;
  padding: 0 12px;
  border-top: 1px solid var(--line);
  background: var(--surface);
}
.runs {
  margin-left: 4px;
}
</style>
