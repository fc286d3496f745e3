<script setup lang="ts">
import { computed } from 'vue';
import type { PartitionLag } from '../../shared/groups/status.ts';
import type { GroupView } from '../consumers/store.ts';
import { isRemote } from '../connections/remote.ts';
import { t as remoteWords } from '../connections/words.ts';
import UiPanel from '../ui/UiPanel.vue';
import { useQuery } from '../workbench/use-query.ts';
import LagChart from './LagChart.vue';
import { useClock } from './use-clock.ts';
import { t } from './words.ts';

const { group } = defineProps<{ group: GroupView }>();

const { nowMs } = useClock();
const history = useQuery(
  'listLagHistory',
  () => ({ group: group.name }),
  () => Math.floor(nowMs.value / 1000),
);

const samples = computed(() => {
  if (!history.value || !group.status) return [];
  return [...history.value, { atMs: nowMs.value, lag: group.status.totalLag }];
});
const remarks = computed(() => {
  if (isRemote()) return [remoteWords.lagInOffsets];
  const { lag = [], totalLag = 0 } = group.status ?? {};
  const sum = (of: (each: PartitionLag) => number): number =>
    lag.reduce((total, each) => total + of(each), 0);
  const [offsets, unstable] = [sum((each) => each.offsetLag), sum((each) => each.unstableOffsets)];
  return [
    lag.some(({ isExact }) => !isExact) && t.stillCounting,
    unstable > 0 && t.unstable(unstable),
    offsets > totalLag + unstable && t.offsetsDiffer(offsets),
  ].filter((remark) => remark !== false);
});
</script>

<template>
  <UiPanel v-if="group.status?.lag.length" :title="t.lag" :note="t.waiting(group.status.totalLag)">
    <template #actions
      ><span class="hint number peak">{{ t.peak(group.status.peakLag) }}</span></template
    >
    <LagChart :samples />
    <p v-for="remark in remarks" :key="remark" class="hint">{{ remark }}</p>
  </UiPanel>
</template>

<style scoped>
.peak {
  margin-right: 4px;
  white-space: nowrap;
}
</style>
