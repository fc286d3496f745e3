<script setup lang="ts">
import { StepForward } from '@lucide/vue';
import { computed } from 'vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import UiButton from '../ui/UiButton.vue';
import UiStats from '../ui/UiStats.vue';
import type { Run } from '../workbench/use-commands.ts';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './low-level-words.ts';
import LowLevelSteps from './LowLevelSteps.vue';
import ProgramListing from './ProgramListing.vue';

const { consumer } = defineProps<{ consumer: ConsumerStatus; run: Run }>();

const next = computed(() => consumer.lowLevel?.next ?? 'find-leader');
const stats = computed(() => {
  const { leader, offset } = consumer.lowLevel ?? {};
  const { topics, partition } = consumer.spec;
  return [
    { label: t.partition, value: partitionName({ topic: topics[0] ?? '', partition }) },
    { label: t.leader, value: leader ? t.broker(leader.brokerId) : '–' },
    { label: t.epoch, value: leader?.epoch ?? '–' },
    { label: t.offset, value: offset ?? '–' },
  ];
});
const entries = useQuery(
  'listLowLevelSteps',
  () => ({ name: consumer.spec.name }),
  () => consumer.lowLevel?.stepCount,
);
</script>

<template>
  <div class="overview">
    <div class="stack">
      <UiStats :stats />
      <div class="row next">
        <UiButton
          variant="primary"
          :icon="StepForward"
          :aria-busy="consumer.lowLevel?.isBusy"
          @click="run({ type: 'consumer.step', name: consumer.spec.name })"
        >
          {{ t.steps[next] }}
        </UiButton>
        <p class="hint grow">{{ t.meanings[next] }}</p>
      </div>
    </div>
    <ProgramListing :consumer />
  </div>
  <LowLevelSteps v-if="entries.value?.length" :entries="entries.value" />
</template>

<style scoped>
.overview {
  display: grid;
  gap: 12px;
}
.overview > .stack {
  justify-content: space-between;
}
@container (width > 760px) {
  .overview {
    grid-template-columns: minmax(0, 1fr) 392px;
  }
}
.next {
  gap: 12px;
}
.next > :first-child {
  min-width: 190px;
}
</style>
