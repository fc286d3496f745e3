<script setup lang="ts">
import { ArrowRight } from '@lucide/vue';
import UiButton from '../../ui/UiButton.vue';
import GuidePanel from '../guide/GuidePanel.vue';
import GuideSection from '../guide/GuideSection.vue';
import LabText from '../guide/LabText.vue';
import type { Phase } from '../guide/phases.ts';
import { t as guideWords } from '../guide/words.ts';
import { useLab } from '../use-lab.ts';
import ChallengePrograms from './ChallengePrograms.vue';
import ChallengeStatus from './ChallengeStatus.vue';
import { t } from './words.ts';

defineEmits<{ go: [phase: Phase] }>();

const lab = useLab();
</script>

<template>
  <GuidePanel :label="guideWords.phases.task">
    <LabText v-if="lab.intro" :text="lab.intro" />
    <ChallengeStatus v-if="lab.challenge" :challenge="lab.challenge" />
    <GuideSection v-if="lab.challenge?.programs.length" :title="t.starter">
      <p class="soft">{{ t.starterHint }}</p>
      <ChallengePrograms part="starter" />
    </GuideSection>
    <template #actions>
      <UiButton variant="primary" :icon="ArrowRight" @click="$emit('go', 'attempt')">{{
        t.toAttempt
      }}</UiButton>
    </template>
  </GuidePanel>
</template>
