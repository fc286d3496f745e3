<script setup lang="ts">
import { Bomb } from '@lucide/vue';
import { reactive, watch } from 'vue';
import type { CrashPlan } from '../../shared/actors/consumer.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import { FIRST_CRASH_PLAN } from './settings.ts';
import { t } from './words.ts';

const { armed } = defineProps<{ armed: CrashPlan | null }>();
const emit = defineEmits<{ arm: [plan: CrashPlan | null] }>();

const plan = reactive<CrashPlan>({ ...FIRST_CRASH_PLAN });
watch(
  () => JSON.stringify(armed),
  () => Object.assign(plan, armed),
  { immediate: true },
);
</script>

<template>
  <form class="row wrap" @submit.prevent="emit('arm', armed ? null : plan)">
    <span class="hint lead">{{ t.crash }}</span>
    <select v-model="plan.point" class="input point" :aria-label="t.crashPoint" :disabled="!!armed">
      <option v-for="(label, value) in t.crashPoints" :key="value" :value>{{ label }}</option>
    </select>
    <span class="hint">{{ t.record }}</span>
    <input
      v-model="plan.atRecord"
      class="input number record"
      type="number"
      min="1"
      required
      :aria-label="t.crashAtRecord"
      :title="t.crashAtRecordHint"
      :disabled="!!armed"
    />
    <UiButton type="submit">{{ armed ? t.disarm : t.arm }}</UiButton>
    <UiBadge v-if="armed" tone="warn" :icon="Bomb">{{ t.armed }}</UiBadge>
    <slot v-if="armed" />
  </form>
</template>

<style scoped>
.point {
  width: 168px;
}
.record {
  width: 68px;
}
</style>
