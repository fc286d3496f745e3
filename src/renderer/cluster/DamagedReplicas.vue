<script setup lang="ts">
import { computed } from 'vue';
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

function rebuild(topic: string, partition: number): void {
  dialogs.confirm({
    title: t.rebuildReplica(`${topic}-${partition}`, brokerId),
    description: t.rebuildEffect,
    submitLabel: t.rebuild,
    submit: () => workbench.run({ type: 'replica.rebuild', nodeId: brokerId, topic, partition }),
  });
}
</script>

<template>
  <div v-if="damaged.length > 0" class="stack">
    <UiNotice v-for="{ topic, partition, damage } in damaged" :key="`${topic}-${partition}`" tone="bad">
      <strong>{{ t.isOffline(`${topic}-${partition}`) }}</strong>
      <p>{{ damage }}</p>
      <UiButton small class="rebuild" @click="rebuild(topic, partition)">{{ t.rebuildItem }}</UiButton>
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
