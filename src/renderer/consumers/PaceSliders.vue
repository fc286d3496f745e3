<script setup lang="ts">
import { computed } from 'vue';
import type { ConsumerSpec } from '../../shared/actors/consumer.ts';
import { CONSUMER_SETTINGS } from '../../shared/settings/consumer.ts';
import { formatDuration } from '../ui/format.ts';
import SliderField from '../ui/SliderField.vue';
import type { Run } from '../workbench/use-commands.ts';
import { commitStyleOf } from './settings.ts';
import { t } from './words.ts';

/** Its fields join the grid around it. */
const { spec } = defineProps<{ spec: ConsumerSpec; run: Run }>();

const WORK_STOPS = [0, 1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000];
const INTERVAL_STOPS = [100, 200, 500, 1000, 2000, 3000, 5000, 10_000, 30_000, 60_000];
const INTERVAL = 'auto.commit.interval.ms';

const isAutomatic = computed(() => ['auto', 'timer'].includes(commitStyleOf(spec)));
</script>

<template>
  <SliderField
    :label="t.workTime"
    :stops="WORK_STOPS"
    :format="formatDuration"
    :model-value="spec.workMs"
    @update:model-value="run({ type: 'consumer.change', name: spec.name, workMs: $event })"
  />
  <SliderField
    v-if="isAutomatic"
    :label="t.commitInterval"
    :stops="INTERVAL_STOPS"
    :format="formatDuration"
    :model-value="Number(spec.settings[INTERVAL] ?? CONSUMER_SETTINGS[INTERVAL].default)"
    @update:model-value="
      run({ type: 'consumer.change', name: spec.name, settings: { [INTERVAL]: String($event) } })
    "
  />
</template>
