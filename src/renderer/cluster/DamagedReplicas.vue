<script setup lang="ts">
import { computed } from 'vue';
import { partitionName, type TopicPartition } from '../../shared/topic-partition.ts';
import { wordRefusal } from '../refusals/translate.ts';
import { useDialogs } from '../ui/dialogs.ts';
import UiButton from '../ui/UiButton.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorkbench } from '../workbench/store.ts';
import type { Holding } from './holdings.ts';
import { t } from './words.ts';

const { brokerId, holdings } = defineProps<{ brokerId: number; holdings: readonly Holding[] }>();

const workbench = useWorkbench();
const dialogs = useDialogs();

const damaged = computed(() =>
  holdings.flatMap(({ topic, replicas }) =>
    replicas.flatMap(({ partition: { partition }, log }) =>
      log?.damage ? [{ topic: topic.name, partition, damage: log.damage }] : [],
    ),
  ),
);

function rebuild({ topic, partition }: TopicPartition): void {
  dialogs.confirm({
    title: t.rebuildReplica(partitionName({ topic, partition }), brokerId),
    description: t.rebuildEffect,
    submitLabel: t.rebuild,
    submit: () => workbench.run({ type: 'replica.rebuild', nodeId: brokerId, topic, partition }),
  });
}
</script>

<template>
  <div v-if="damaged.length > 0" class="stack">
    <UiNotice v-for="replica in damaged" :key="partitionName(replica)" tone="bad">
      <strong>{{ t.isOffline(partitionName(replica)) }}</strong>
      <p>{{ wordRefusal(replica.damage) }}</p>
      <UiButton small class="rebuild" @click="rebuild(replica)">{{ t.rebuildItem }}</UiButton>
    </UiNotice>
  </div>
</template>

<style scoped>
.stack {
  gap: 4px;
}
.rebuild {
  margin: 6px 0 2px;
}
</style>
