<script setup lang="ts">
import { ArrowRight } from '@lucide/vue';
import { computed } from 'vue';
import UiButton from '../../ui/UiButton.vue';
import { useAction } from '../../ui/use-action.ts';
import { stepInView, useLabs } from '../store.ts';
import { useLab } from '../use-lab.ts';
import GuidePanel from './GuidePanel.vue';
import LabQuestion from './LabQuestion.vue';
import LabText from './LabText.vue';
import type { Phase } from './phases.ts';
import PlayButtons from './PlayButtons.vue';
import { t } from './words.ts';

defineEmits<{ go: [phase: Phase] }>();

const labs = useLabs();
const lab = useLab();
const action = useAction();

const isAwaited = computed(() => !!labs.awaitedPrediction && labs.awaitedPrediction === lab.value.prediction);
</script>

<template>
  <GuidePanel :label="t.phases.predict" :action>
    <LabText v-if="lab.intro" :text="lab.intro" />
    <LabQuestion v-if="lab.prediction" :title="t.prediction" :question="lab.prediction" />
    <template #actions>
      <PlayButtons v-if="labs.cameToWatch && stepInView(lab.steps) < 0" :action />
      <template v-else>
        <span v-if="isAwaited" class="hint grow">{{ t.predictFirst }}</span>
        <UiButton variant="primary" :icon="ArrowRight" :disabled="isAwaited" @click="$emit('go', 'watch')">
          {{ t.toSteps }}
        </UiButton>
      </template>
    </template>
  </GuidePanel>
</template>
