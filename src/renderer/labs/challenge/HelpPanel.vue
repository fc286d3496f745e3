<script setup lang="ts">
import { ArrowRight } from '@lucide/vue';
import UiButton from '../../ui/UiButton.vue';
import { useAction } from '../../ui/use-action.ts';
import FixHelp from '../fix/FixHelp.vue';
import GuidePanel from '../guide/GuidePanel.vue';
import type { Phase } from '../guide/phases.ts';
import { t as guideWords } from '../guide/words.ts';
import ChallengePrograms from './ChallengePrograms.vue';
import { t } from './words.ts';

defineEmits<{ go: [phase: Phase] }>();

const action = useAction();
</script>

<template>
  <GuidePanel :label="guideWords.phases.hints" :action>
    <FixHelp :action><ChallengePrograms part="solution" /></FixHelp>
    <template #actions>
      <UiButton :icon="ArrowRight" @click="$emit('go', 'attempt')">{{ t.toAttempt }}</UiButton>
    </template>
  </GuidePanel>
</template>
