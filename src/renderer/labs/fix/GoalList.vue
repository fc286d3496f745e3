<script setup lang="ts">
import { CircleCheck, CircleDashed, CircleX } from '@lucide/vue';
import { computed } from 'vue';
import type { GoalResult } from '../../../shared/labs/grade.ts';
import { language } from '../../language.ts';
import { wordObjection } from '../objection.ts';
import { t } from './words.ts';

const { goals } = defineProps<{ goals: readonly GoalResult[] }>();

const LOOKS = {
  met: { icon: CircleCheck, tone: 'good' },
  missed: { icon: CircleX, tone: 'bad' },
  unjudged: { icon: CircleDashed, tone: 'neutral' },
};

/** What every fix must do is worth a line only when a fix does not. */
const shown = computed(() =>
  goals
    .filter(({ isGuard, isMet }) => !isGuard || isMet === false)
    .map(
      (goal) =>
        ({ ...goal, state: goal.isMet ? 'met' : goal.isMet === null ? 'unjudged' : 'missed' }) as const,
    ),
);
</script>

<template>
  <ul>
    <li v-for="({ say, state, objection }, index) in shown" :key="index" :data-tone="LOOKS[state].tone">
      <component :is="LOOKS[state].icon" class="toned" />
      <div class="grow">
        <span class="visually-hidden">{{ t[state] }}: </span>{{ say[language] }}
        <p v-if="objection" class="hint" :title="wordObjection(objection)">{{ wordObjection(objection) }}</p>
      </div>
    </li>
  </ul>
</template>

<style scoped>
li {
  position: relative;
  display: flex;
  gap: 8px;
  padding: 2px 0;
  overflow-wrap: anywhere;
}
.lucide {
  margin-top: 2px;
}
/* An objection can list every record that is missing. */
.hint {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
</style>
