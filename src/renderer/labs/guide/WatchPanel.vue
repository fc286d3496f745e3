<script setup lang="ts">
import { ArrowRight, ListChecks } from '@lucide/vue';
import { computed, useTemplateRef, watchPostEffect } from 'vue';
import UiButton from '../../ui/UiButton.vue';
import UiNotice from '../../ui/UiNotice.vue';
import { useAction } from '../../ui/use-action.ts';
import { t as fixWords } from '../fix/words.ts';
import { wordObjection } from '../objection.ts';
import { showStep } from '../step-screens.ts';
import { useLabs } from '../store.ts';
import { runInView, useLab } from '../use-lab.ts';
import GuidePanel from './GuidePanel.vue';
import type { Phase } from './phases.ts';
import PlayButtons from './PlayButtons.vue';
import StepItem from './StepItem.vue';
import { t } from './words.ts';

const emit = defineEmits<{ go: [phase: Phase] }>();

const labs = useLabs();
const lab = useLab();
const action = useAction();
const list = useTemplateRef('list');

const isFix = computed(() => !!runInView(lab.value)?.changes.length);
const hasDeparted = computed(() => isFix.value || !!runInView(lab.value)?.commands.length);
const reached = computed(() => lab.value.steps.findLastIndex(({ status }) => status !== 'ahead'));
const hasEnded = computed(() => lab.value.hasEnded);

async function seek(step: number): Promise<void> {
  await labs.seek({ step });
  showStep(lab.value.steps[step]);
}

async function grade(): Promise<void> {
  await labs.call('gradeFix', {});
  emit('go', 'fix');
}

watchPostEffect(() => {
  list.value?.children[reached.value]?.scrollIntoView({ block: hasEnded.value ? 'start' : 'nearest' });
});
</script>

<template>
  <GuidePanel :label="t.phases.watch" :action>
    <UiNotice v-if="hasDeparted">{{ t.departed }}</UiNotice>
    <ol ref="list" :aria-label="t.steps">
      <StepItem
        v-for="(step, index) in lab.steps"
        :key="index"
        :step
        :number="index + 1"
        :disabled="step.atMs === null || (step.status === 'ahead' && !!labs.awaitedPrediction)"
        @seek="action.run(() => seek(index))"
      />
    </ol>
    <UiNotice v-if="lab.halt" tone="warn" role="status">
      <strong>{{ t.halted }}</strong> {{ wordObjection(lab.halt) }}
    </UiNotice>
    <template #actions>
      <button
        v-if="labs.awaitedPrediction && labs.awaitedPrediction === lab.prediction"
        class="link"
        @click="emit('go', 'predict')"
      >
        {{ t.predictFirst }}
      </button>
      <PlayButtons v-else-if="!hasEnded" :action />
      <UiButton
        v-else-if="isFix"
        variant="primary"
        :icon="ListChecks"
        :aria-busy="action.busy"
        @click="action.run(grade)"
      >
        {{ action.busy ? fixWords.grading : fixWords.grade }}
      </UiButton>
      <UiButton v-else variant="primary" :icon="ArrowRight" @click="emit('go', 'explain')">{{
        t.seeWhy
      }}</UiButton>
    </template>
  </GuidePanel>
</template>
