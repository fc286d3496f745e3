<script setup lang="ts">
import { Bomb } from '@lucide/vue';
import { reactive, watch } from 'vue';
import { CRASH_WORDS, type CrashPlan } from '../../shared/actors/consumer.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';

const { armed } = defineProps<{ armed: CrashPlan | null }>();
const emit = defineEmits<{ arm: [plan: CrashPlan | null] }>();

const plan = reactive<CrashPlan>({ point: 'after-work', atRecord: 5 });
watch(
  () => armed,
  () => Object.assign(plan, armed),
  { immediate: true },
);
</script>

<template>
  <form class="row wrap" @submit.prevent="emit('arm', armed ? null : plan)">
    <span class="hint lead">Crash</span>
    <select v-model="plan.point" class="input point" aria-label="Crash point" :disabled="!!armed">
      <option v-for="(label, value) in CRASH_WORDS" :key="value" :value>{{ label }}</option>
    </select>
    <span class="hint">record</span>
    <input
      v-model="plan.atRecord"
      class="input number record"
      type="number"
      min="1"
      required
      aria-label="Crash at record"
      title="Counted from 1, among the records that it has not begun"
      :disabled="!!armed"
    />
    <UiButton type="submit">{{ armed ? 'Disarm' : 'Arm' }}</UiButton>
    <UiBadge v-if="armed" tone="warn" :icon="Bomb">Armed</UiBadge>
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
