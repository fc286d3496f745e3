<script setup lang="ts">
import { ChevronRight, Trash2 } from '@lucide/vue';
import type { DeletionStatus } from '../../shared/cluster/status.ts';
import { capitalised, formatList } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorld } from '../workbench/store.ts';

const STAGES = ['marked', 'renamed', 'removed'];

const world = useWorld();

function wordWait({ stage, brokerIds }: DeletionStatus): string {
  const brokers = `${brokerIds.length === 1 ? 'broker' : 'brokers'} ${formatList(brokerIds)}`;
  return stage === 'marked'
    ? `Its folders have yet to be renamed on ${brokers}.`
    : `Its files stay on ${brokers} until file.delete.delay.ms has passed.`;
}
</script>

<template>
  <UiNotice
    v-for="deletion in world.cluster.deletions"
    :key="deletion.topicId"
    :icon="Trash2"
    role="status"
    :aria-label="`Deleting ${deletion.topic}`"
  >
    <strong>Deleting {{ deletion.topic }}.</strong> {{ wordWait(deletion) }}
    <template #action>
      <ol class="row stages">
        <li
          v-for="(stage, index) in STAGES"
          :key="stage"
          class="row"
          :aria-current="stage === deletion.stage && 'step'"
        >
          <ChevronRight v-if="index > 0" class="faint" />
          <UiBadge v-if="stage === deletion.stage" tone="accent">{{ capitalised(stage) }}</UiBadge>
          <span v-else class="caption">{{ capitalised(stage) }}</span>
        </li>
      </ol>
    </template>
  </UiNotice>
</template>

<style scoped>
.stages,
.stages li {
  flex: none;
  gap: 4px;
}
</style>
