<script setup lang="ts">
import { computed, reactive } from 'vue';
import { CRASH_MOMENTS, CRASH_POINTS, type CrashPlan } from '../../shared/actors/consumer.ts';
import { translated } from '../language.ts';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { FIRST_CRASH_PLAN } from './settings.ts';
import { t } from './words.ts';

const { name } = defineProps<{ name: string }>();

const workbench = useWorkbench();
const moments = translated(CRASH_MOMENTS);

const crash = reactive<CrashPlan>({ ...FIRST_CRASH_PLAN });
const points = computed(() =>
  CRASH_POINTS.map((value) => ({ value, label: moments[value](crash.atRecord || 'N') })),
);

const submit = () => workbench.run({ type: 'consumer.arm', name, crash });
</script>

<template>
  <UiDialog :title="t.armTitle(name)" :submit :submit-label="t.armSubmit">
    <NumberField v-model="crash.atRecord" :label="t.crashAtRecord" :hint="t.crashAtRecordHint" min="1" />
    <SelectField v-model="crash.point" :label="t.crashPoint" :choices="points" />
  </UiDialog>
</template>
