<script setup lang="ts">
import { ChevronRight, Trash2 } from '@lucide/vue';
import UiBadge from '../ui/UiBadge.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorld } from '../workbench/store.ts';
import { t } from './words.ts';

const world = useWorld();
</script>

<template>
  <UiNotice
    v-for="deletion in world.cluster.deletions"
    :key="deletion.topicId"
    :icon="Trash2"
    role="status"
    :aria-label="t.deleting(deletion.topic)"
  >
    <strong>{{ t.deleting(deletion.topic) }}</strong> ·
    {{ t.deletionWaits[deletion.stage](deletion.brokerIds) }}
    <template #action>
      <ol class="row stages">
        <li
          v-for="(title, stage, index) in t.deletionStages"
          :key="stage"
          class="row"
          :aria-current="stage === deletion.stage && 'step'"
        >
          <ChevronRight v-if="index > 0" class="faint" />
          <UiBadge v-if="stage === deletion.stage" tone="accent">{{ title }}</UiBadge>
          <span v-else class="caption">{{ title }}</span>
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
