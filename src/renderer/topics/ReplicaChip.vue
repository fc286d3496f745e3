<script setup lang="ts">
import { Crown } from '@lucide/vue';
import { computed } from 'vue';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import { useWorld } from '../workbench/store.ts';

const { partition, brokerId } = defineProps<{ partition: PartitionStatus; brokerId: number }>();

const world = useWorld();
const rack = computed(() => world.value.cluster.brokers.find(({ id }) => id === brokerId)?.rack);
const leads = computed(() => partition.leader === brokerId);
const remark = computed(() => {
  if (partition.addingReplicas.includes(brokerId)) return 'arriving';
  if (partition.removingReplicas.includes(brokerId)) return 'leaving';
  if (partition.elr.includes(brokerId)) return 'eligible';
  return partition.isr.includes(brokerId) ? undefined : 'out of ISR';
});
</script>

<template>
  <li class="row chip" :data-tone="remark ? 'warn' : leads ? 'accent' : 'neutral'">
    <Crown v-if="leads" role="img" aria-label="Leader" :aria-hidden="false" />
    <strong>Broker {{ brokerId }}</strong>
    <span class="truncate rack">rack {{ rack }}</span>
    <span v-if="remark">· {{ remark }}</span>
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
</style>
