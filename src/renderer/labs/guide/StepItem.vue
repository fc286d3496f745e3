<script setup lang="ts">
import { Check, CornerDownRight, X } from '@lucide/vue';
import type { StepView } from '../../../shared/labs/view.ts';
import { language } from '../../language.ts';
import LabQuestion from './LabQuestion.vue';
import LabText from './LabText.vue';
import { t } from './words.ts';

defineProps<{ step: StepView; number: number; disabled: boolean }>();
defineEmits<{ seek: [] }>();
</script>

<template>
  <li
    class="step"
    :class="step.status"
    :aria-current="['next', 'running'].includes(step.status) ? 'step' : undefined"
  >
    <h3>
      <button class="row heading" :disabled @click="$emit('seek')">
        <span class="disc number" aria-hidden="true">
          <Check v-if="step.status === 'done'" />
          <X v-else-if="step.status === 'halted'" />
          <template v-else>{{ number }}</template>
        </span>
        <span class="grow">{{ step.title?.[language] ?? t.step(number) }}</span>
        <span :class="step.status === 'running' ? 'caption' : 'visually-hidden'">{{
          t.statuses[step.status]
        }}</span>
      </button>
    </h3>
    <LabText v-if="step.say" :text="step.say" :class="{ soft: step.status === 'done' }" />
    <LabQuestion v-if="step.prediction" :title="t.prediction" :question="step.prediction" />
    <div v-if="step.explain" class="outcome">
      <CornerDownRight class="faint" />
      <LabText :text="step.explain" class="grow" />
    </div>
  </li>
</template>

<style scoped>
.step {
  position: relative;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  padding: 0 0 16px 30px;
  scroll-margin: 12px;
}
.step:not(:last-child)::before {
  position: absolute;
  inset: 24px auto 4px 9.5px;
  border-left: 1px solid var(--line-strong);
  content: '';
}
.heading {
  align-items: start;
  gap: 10px;
  width: calc(100% + 30px);
  margin-left: -30px;
  line-height: 20px;
  overflow-wrap: anywhere;
}
.heading:disabled {
  cursor: default;
}
.heading:enabled:hover {
  color: var(--accent);
}
.ahead {
  color: var(--text-faint);
}
.ahead h3 {
  font-weight: 500;
}
.disc {
  display: grid;
  flex: none;
  place-items: center;
  width: 20px;
  height: 20px;
  border-radius: 50%;
  background: var(--pressed);
  color: var(--text-soft);
  font-size: var(--size-tiny);
}
[aria-current] .disc {
  background: var(--accent-fill);
  color: var(--on-fill);
}
.halted .disc {
  background: var(--bad-fill);
  color: var(--on-fill);
}
.outcome {
  display: flex;
  gap: 6px;
  padding: 7px 10px 7px 8px;
  border-radius: var(--radius);
  background: var(--sunken);
}
.outcome > .lucide {
  margin-top: 3px;
}
</style>
