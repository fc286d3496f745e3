<script setup lang="ts">
import { KeyRound, Lightbulb } from '@lucide/vue';
import { useTemplateRef } from 'vue';
import type { Setup } from '../../../shared/labs/setup.ts';
import UiButton from '../../ui/UiButton.vue';
import UiNotice from '../../ui/UiNotice.vue';
import type { Action } from '../../ui/use-action.ts';
import GuideSection from '../guide/GuideSection.vue';
import LabText from '../guide/LabText.vue';
import { useLabs } from '../store.ts';
import { useLab } from '../use-lab.ts';
import ChangeList from './ChangeList.vue';
import { t } from './words.ts';

const { action } = defineProps<{ action: Action }>();
defineEmits<{ use: [setup: Setup] }>();

const labs = useLabs();
const lab = useLab();
const help = useTemplateRef('help');

async function show(method: 'showHint' | 'showSolution'): Promise<void> {
  await action.run(() => labs.call(method, {}));
  help.value?.lastElementChild?.scrollIntoView({ block: 'nearest' });
}
</script>

<template>
  <div ref="help" class="stack" aria-live="polite">
    <GuideSection v-if="lab.hintCount > 0 || !lab.solution" :title="t.help">
      <UiNotice v-for="(hint, index) in lab.hints" :key="index" :icon="Lightbulb"
        ><LabText :text="hint"
      /></UiNotice>
      <div class="row wrap">
        <UiButton v-if="lab.hints.length < lab.hintCount" small :icon="Lightbulb" @click="show('showHint')">
          {{ t.hint(lab.hints.length + 1, lab.hintCount) }}
        </UiButton>
        <UiButton v-if="!lab.solution" small :icon="KeyRound" @click="show('showSolution')">{{
          t.showSolution
        }}</UiButton>
      </div>
      <p v-if="!lab.solution && !lab.grade?.passed" class="hint">{{ t.solutionCost }}</p>
    </GuideSection>
    <GuideSection v-if="lab.solution" :title="t.solution">
      <LabText :text="lab.solution.say" />
      <slot>
        <ChangeList :changes="lab.solution.changes" />
        <div>
          <UiButton small @click="$emit('use', lab.solution.setup)">{{ t.useSolution }}</UiButton>
        </div>
      </slot>
    </GuideSection>
  </div>
</template>
