<script setup lang="ts">
import { RotateCcw } from '@lucide/vue';
import { computed } from 'vue';
import { language } from '../../language.ts';
import UiButton from '../../ui/UiButton.vue';
import { useAction } from '../../ui/use-action.ts';
import GoalList from '../fix/GoalList.vue';
import { t as fixWords } from '../fix/words.ts';
import FindingList from '../guide/FindingList.vue';
import GuidePanel from '../guide/GuidePanel.vue';
import GuideSection from '../guide/GuideSection.vue';
import LabText from '../guide/LabText.vue';
import NextLabButton from '../guide/NextLabButton.vue';
import StepItem from '../guide/StepItem.vue';
import { t as guideWords } from '../guide/words.ts';
import { showStep } from '../step-screens.ts';
import { useLabs } from '../store.ts';
import { useFindings } from '../../ledger/use-findings.ts';
import { useLab } from '../use-lab.ts';
import ChallengeStatus from './ChallengeStatus.vue';
import { t } from './words.ts';

const labs = useLabs();
const lab = useLab();
const action = useAction();
const findings = useFindings(() => lab.value.epoch);

const phase = computed(() => lab.value.challenge?.phase);
</script>

<template>
  <GuidePanel v-if="lab.challenge" :label="guideWords.phases.attempt" :action>
    <ChallengeStatus :challenge="lab.challenge" />
    <GuideSection :title="fixWords.goals"><GoalList :goals="lab.goals" /></GuideSection>
    <dl v-if="lab.challenge.counters.length > 0">
      <div v-for="({ say, value }, index) in lab.challenge.counters" :key="index" class="row">
        <dt class="grow soft">{{ say[language] }}</dt>
        <dd class="number truncate">{{ value[language] }}</dd>
      </div>
    </dl>
    <GuideSection v-if="findings.value?.length" :title="guideWords.verdict">
      <FindingList :findings="findings.value" is-in-view />
    </GuideSection>
    <GuideSection v-if="lab.explain" :title="guideWords.whatHappened">
      <LabText :text="lab.explain" />
    </GuideSection>
    <ol :aria-label="guideWords.steps">
      <StepItem
        v-for="(step, index) in lab.steps"
        :key="index"
        :step
        :number="index + 1"
        :disabled="!step.show"
        @seek="showStep(step)"
      />
    </ol>
    <template #actions>
      <UiButton
        :variant="phase === 'failed' ? 'primary' : undefined"
        :icon="RotateCcw"
        :disabled="phase === 'waiting'"
        :aria-busy="action.busy"
        @click="action.busy || action.run(() => labs.call('restartLab', {}))"
      >
        {{ lab.hasEnded ? t.tryAgain : t.startOver }}
      </UiButton>
      <NextLabButton v-if="phase === 'passed'" :action />
    </template>
  </GuidePanel>
</template>

<style scoped>
dl,
dd {
  margin: 0;
}
dd {
  font-weight: 600;
}
</style>
