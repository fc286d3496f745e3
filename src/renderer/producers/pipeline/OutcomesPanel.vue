<script setup lang="ts">
import { computed } from 'vue';
import type { RecordTrace } from '../../../shared/actors/pipeline.ts';
import { isRemote } from '../../connections/remote.ts';
import { journeyHref } from '../../ledger/journey-link.ts';
import UiNotice from '../../ui/UiNotice.vue';
import UiPanel from '../../ui/UiPanel.vue';
import { wordProducerFailure } from '../code/failure.ts';
import SpreadChart from '../SpreadChart.vue';
import { t } from './words.ts';

const { acknowledged, partitionCount, trace } = defineProps<{
  /** By partition. */
  acknowledged: readonly number[];
  partitionCount: number;
  trace: RecordTrace | null;
}>();

const counts = computed(() =>
  Array.from(
    { length: Math.max(partitionCount, acknowledged.length) },
    (_, index) => acknowledged[index] ?? 0,
  ),
);
const receipt = computed(() => trace?.settled?.receipt);
</script>

<template>
  <UiPanel :title="t.stages.outcomes">
    <template #actions>
      <a v-if="receipt && receipt.offset >= 0 && !isRemote()" class="link" :href="journeyHref(receipt)">{{
        t.journey
      }}</a>
    </template>
    <p class="soft">{{ t.aboutOutcomes }}</p>
    <div><SpreadChart :label="t.byPartition" :counts /></div>
    <UiNotice v-if="trace?.failure" tone="bad">{{ wordProducerFailure(trace.failure) }}</UiNotice>
  </UiPanel>
</template>

<style scoped>
.link {
  margin-right: 4px;
  font-size: var(--size-small);
}
</style>
