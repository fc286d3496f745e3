<script setup lang="ts">
import { Crown } from '@lucide/vue';
import { computed } from 'vue';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import { standingOf } from '../partitions/standing.ts';
import { useWorld } from '../workbench/store.ts';
import { t } from './words.ts';

const { partition, brokerId } = defineProps<{ partition: PartitionStatus; brokerId: number }>();

const world = useWorld();
const rack = computed(() => world.value.cluster.brokers.find(({ id }) => id === brokerId)?.rack);
const standing = computed(() => standingOf(partition, brokerId));
const log = computed(() => partition.logs.find((each) => each.brokerId === brokerId));
const behind = computed(() => (log.value ? partition.highWatermark - log.value.logEndOffset : 0));
</script>

<template>
  <li
    class="row chip"
    :data-tone="standing.tone"
    :title="log && t.holding(log.logStartOffset, log.logEndOffset)"
  >
    <Crown v-if="standing.leads" role="img" aria-label="Leader" :aria-hidden="false" />
    <strong>{{ t.broker(brokerId) }}</strong>
    <span v-if="rack" class="truncate rack">{{ t.rack(rack) }}</span>
    <span v-if="standing.trouble">· {{ standing.trouble }}</span>
    <span v-if="behind > 0" class="number">· {{ t.behind(behind) }}</span>
  </li>
</template>

<style scoped>
.chip {
  flex: none;
  gap: 4px;
  height: 20px;
  padding: 0 6px;
  border-radius: var(--radius-small);
  background: var(--tone-wash);
  color: var(--tone);
  font-size: var(--size-tiny);
}
.lucide {
  width: 11px;
}
.rack {
  max-width: 100px;
}
@container (max-width: 940px) {
  .rack {
    display: none;
  }
}
</style>
