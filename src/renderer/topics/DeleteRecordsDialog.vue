<script setup lang="ts">
import { computed, ref } from 'vue';
import { topicOrPartitionName } from '../partitions/names.ts';
import NumberField from '../ui/NumberField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { t } from './action-words.ts';

/** Without a partition, it empties them all. */
const { topic, partition } = defineProps<{ topic: string; partition?: number }>();

const workbench = useWorkbench();
const world = useWorld();
const highWatermark = computed(
  () =>
    world.value.cluster.topics.find(({ name }) => name === topic)?.partitions[partition ?? 0]?.highWatermark,
);
/** Empty at first, and required, so that a stray Enter deletes nothing. */
const before = ref<number>();
const submit = () => workbench.run({ type: 'topic.delete-records', topic, partition, before: before.value });
</script>

<template>
  <UiDialog
    :title="t.deleteRecords.title(topicOrPartitionName(topic, partition))"
    :description="t.deleteRecords.description"
    :submit
    :submit-label="t.deleteRecords.submit"
    danger
  >
    <NumberField
      v-if="partition !== undefined"
      v-model="before"
      :label="t.deleteRecords.before"
      :hint="t.deleteRecords.beforeHint(highWatermark)"
    />
    <p v-else>{{ t.deleteRecords.everything }}</p>
  </UiDialog>
</template>
