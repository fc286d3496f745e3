<script setup lang="ts">
import { Wrench } from '@lucide/vue';
import { computed } from 'vue';
import UiButton from '../../ui/UiButton.vue';
import { useAction } from '../../ui/use-action.ts';
import { useFindings } from '../../ledger/use-findings.ts';
import { useLab } from '../use-lab.ts';
import FindingList from './FindingList.vue';
import GuidePanel from './GuidePanel.vue';
import GuideSection from './GuideSection.vue';
import LabQuestion from './LabQuestion.vue';
import LabText from './LabText.vue';
import NextLabButton from './NextLabButton.vue';
import type { Phase } from './phases.ts';
import { t } from './words.ts';

defineEmits<{ go: [phase: Phase] }>();

const lab = useLab();
const action = useAction();
const findings = useFindings(() => lab.value.epoch);

const hasSeenEnd = computed(
  () => lab.value.hasEnded || !!lab.value.explain || lab.value.questions.length > 0,
);
</script>

<template>
  <GuidePanel :label="t.phases.explain" :action>
    <p v-if="!hasSeenEnd" class="soft">{{ t.notYet }}</p>
    <LabQuestion v-if="lab.prediction?.result" :title="t.prediction" :question="lab.prediction" />
    <GuideSection v-if="lab.explain" :title="t.whatHappened"><LabText :text="lab.explain" /></GuideSection>
    <GuideSection v-if="lab.hasEnded && findings.value" :title="t.verdict">
      <FindingList :findings="findings.value" is-in-view />
    </GuideSection>
    <LabQuestion
      v-for="(question, index) in lab.questions"
      :key="question.id"
      :title="t.question(index + 1)"
      :question
    />
    <template #actions>
      <UiButton v-if="!hasSeenEnd" variant="primary" @click="$emit('go', 'watch')">{{ t.toSteps }}</UiButton>
      <UiButton
        v-else-if="lab.listing?.kind === 'incident'"
        variant="primary"
        :icon="Wrench"
        @click="$emit('go', 'fix')"
      >
        {{ t.fixIt }}
      </UiButton>
      <NextLabButton v-else :action />
    </template>
  </GuidePanel>
</template>
