<script setup lang="ts">
import { Crown } from '@lucide/vue';
import { computed } from 'vue';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import type { ReplicaLog } from '../../shared/log-files.ts';
import NodeStateBadge from '../cluster/NodeStateBadge.vue';
import { wordRefusal } from '../refusals/translate.ts';
import { formatCount } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import { useWorld } from '../workbench/store.ts';
import { standingOf } from './standing.ts';
import { t } from './words.ts';

const { partition, brokerId, log } = defineProps<{
  partition: PartitionStatus;
  brokerId: number;
  log: ReplicaLog | undefined;
}>();

const world = useWorld();
const state = computed(() => world.value.cluster.brokers.find(({ id }) => id === brokerId)?.state);
const standing = computed(() => standingOf(partition, brokerId));
const own = computed(() => partition.logs.find((each) => each.brokerId === brokerId));
const figures = computed(
  () =>
    log && {
      [t.logStart]: log.logStartOffset,
      [t.lastStable]: log.lastStableOffset,
      [t.highWatermark]: log.highWatermark,
      [t.logEnd]: log.logEndOffset,
    },
);
</script>

<template>
  <div class="row wrap heading">
    <strong>{{ t.broker(brokerId) }}</strong>
    <UiBadge v-if="standing.leads" tone="accent" :icon="Crown">{{ t.standings.leader }}</UiBadge>
    <UiBadge v-if="standing.trouble" tone="warn">{{ standing.trouble }}</UiBadge>
    <UiBadge v-else-if="!standing.leads" tone="good">{{ t.standings.follower }}</UiBadge>
    <UiBadge v-if="own?.role === 'leader' && !standing.leads" tone="bad">{{ t.staleLeader }}</UiBadge>
    <NodeStateBadge v-if="state && state !== 'running'" :state />
    <UiBadge v-if="own?.damage" tone="bad" :title="wordRefusal(own.damage)">{{ t.damaged }}</UiBadge>
    <span v-else-if="own?.role === 'offline'" class="hint">{{ t.lastHeld }}</span>
    <dl class="row push hint number figures">
      <div v-for="(offset, label) in figures" :key="label" class="row">
        <dt>{{ label }}</dt>
        <dd>{{ formatCount(offset) }}</dd>
      </div>
    </dl>
  </div>
</template>

<style scoped>
.heading {
  gap: 2px 6px;
  margin-bottom: 3px;
}
.figures {
  gap: 14px;
}
.figures .row {
  gap: 5px;
}
dd {
  color: var(--text);
  font-weight: 500;
}
</style>
