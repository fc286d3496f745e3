<script setup lang="ts">
import { Activity, Plug } from '@lucide/vue';
import type { Component } from 'vue';
import type { ChallengePhase, ChallengeView } from '../../../shared/labs/challenge.ts';
import CodeBlock from '../../ui/CodeBlock.vue';
import type { Tone } from '../../ui/tone.ts';
import UiNotice from '../../ui/UiNotice.vue';
import GuideSection from '../guide/GuideSection.vue';
import { wordObjection } from '../objection.ts';
import { useLab } from '../use-lab.ts';
import { t } from './words.ts';

defineProps<{ challenge: ChallengeView }>();

const LOOKS: Record<ChallengePhase, { tone: Tone; icon?: Component }> = {
  preparing: { tone: 'neutral' },
  waiting: { tone: 'accent', icon: Plug },
  running: { tone: 'accent', icon: Activity },
  passed: { tone: 'good' },
  failed: { tone: 'warn' },
};

const lab = useLab();
</script>

<template>
  <UiNotice v-bind="LOOKS[challenge.phase]" role="status">
    <strong>{{ t[challenge.phase] }}</strong>
    <template v-if="challenge.phase !== 'preparing'">
      <p v-if="lab.halt">{{ wordObjection(lab.halt) }}</p>
      <p>{{ t[`${challenge.phase}Hint`] }}</p>
    </template>
  </UiNotice>
  <GuideSection v-if="challenge.phase === 'waiting'" :title="t.address">
    <CodeBlock :label="t.address" :code="challenge.bootstrapServers" wrap />
  </GuideSection>
</template>
